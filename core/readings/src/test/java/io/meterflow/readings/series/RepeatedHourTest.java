package io.meterflow.readings.series;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Scale;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.Zones;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.WallClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The night in which Madrid's clocks pass 02:00 twice. Files are parted by slashes, and a line is
 * HHmm=value. The result is each instant's last value. The expected values are model-labelled.
 */
class RepeatedHourTest {
  private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");
  private static final long MIDNIGHT = LocalDate.of(2024, 10, 27).toEpochDay() * 86_400;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          one file                 | 100=1 200=2 200=3 300=4                    | 1 2 3 4     | false
          a file an hour           | 100=1 / 200=2 / 200=3 / 300=4              | 1 2 3 4     | true
          cut between the passes   | 100=1 200=2 / 200=3 300=4                  | 1 2 3 4     | true
          the same, later first    | 200=3 300=4 / 100=1 200=2                  | 1 2 3 4     | true
          half hours in two files  | 130=1 200=2 230=3 / 200=4 230=5            | 1 2 3 4 5   | true
          an hour's file twice     | 100=1 / 200=2 / 200=2 / 200=3              | 1 2 3       | true
          a copy of half hours     | 130=1 / 200=2 230=3 / 200=2 230=3          | 1 2 3       | true
          a corrected day          | 100=1 200=2 200=3 / 100=1 200=5 200=6      | 1 5 6       | false
          a day of one pass, anew  | 100=1 200=2 300=4 / 100=1 200=5 300=4      | 1 5 4       | true
          a day of one pass, twice | 100=1 200=2 300=4 / 100=1 200=2 300=4      | 1 2 4       | false
          a third value            | 100=1 200=2 200=3 / 200=7                  | 1 7 3       | true
          a line twice             | 130=1 200=2 200=2 230=3 300=4              | 1 2 3 4     | true
          that beside both passes  | 130=1 200=2 200=2 230=3 200=4 230=5        | 1 2 3 4 5   | false
          every line twice         | 100=1 100=1 200=2 200=2 300=4 300=4        | 1 2 4       | false
          equal half hours         | 130=1 200=2 230=3 200=2 230=5 300=6        | 1 2 3 2 5 6 | false
          equal hours              | 100=1 200=2 200=2 300=4                    | 1 2 2 4     | true
          nothing in either hour   | 100=1 200=0 200=0 300=4                    | 1 0 0 4     | false
          a start within the hour  | 200=3 300=4                                | 3 4         | false
          that hour alone          | 200=3                                      | 3           | true
          that and a much later    | 200=3 900=4                                | 3 4         | true
          """)
  void differences(String name, String files, String expected, boolean guessed) {
    check(files, false, expected, guessed);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a file an hour       | 100=1 / 200=3 / 200=2 / 300=4       | 1 2 3 4
          a line twice         | 130=1 200=2 200=2 230=3 300=4       | 1 2 3 4
          of the second pass   | 130=1 230=2 200=3 200=3 300=4       | 1 2 3 4
          a start with a hole  | 230=1 200=2 300=3                   | 1 2 3
          a hole after a start | 200=1 230=2 230=3 300=4             | 1 2 3 4
          """)
  void registersNeedNoGuess(String name, String files, String expected) {
    check(files, true, expected, false);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hours                 | 100=1 200=2 200=3 300=4
          half hours            | 130=1 200=2 230=3 200=4 230=5 300=6
          quarters              | 145=1 200=2 215=3 230=4 245=5 200=6 215=7 230=8 245=9 300=10
          """)
  void twoRunsPlaceAllAsOneDoesWhereverTheSeriesIsCut(String name, String series) {
    List<String> all = List.of(series.split(" "));
    for (boolean registers : List.of(false, true)) {
      Map<Long, Integer> whole = placed(series, registers, new ArrayList<>());
      for (int cut = 1; cut < all.size(); cut++) {
        Map<Long, Integer> stored = new TreeMap<>();
        List<Integer> guesses = new ArrayList<>();
        for (List<String> run : List.of(all.subList(0, cut), all.subList(cut, all.size()))) {
          stored.putAll(placed(String.join(" ", run), registers, guesses));
        }
        assertThat(stored).as("cut at %d", cut).isEqualTo(whole).hasSameSizeAs(all);
        assertThat(guesses).isEmpty();
      }
    }
  }

  private static void check(String files, boolean registers, String expected, boolean guessed) {
    List<Integer> guesses = new ArrayList<>();

    Map<Long, Integer> values = placed(files, registers, guesses);

    assertThat(values.values().stream().map(String::valueOf).collect(joining(" ")))
        .isEqualTo(expected);
    assertThat(guesses).hasSize(guessed ? 1 : 0);
  }

  private static Map<Long, Integer> placed(String files, boolean registers, List<Integer> guesses) {
    MeterLines lines = new MeterLines(meaning -> Scale.NONE, new ZoneClock(Zones.UTC));
    WallClock clock = new WallClock(MADRID);
    int number = 0;
    for (String file : files.split(" / ")) {
      lines.enter(new PieceId(number++, 0), Editions.NONE, Meaning.PLAIN);
      for (String line : file.split(" ")) {
        int time = Integer.parseInt(line.split("=")[0]);
        double value = Double.parseDouble(line.split("=")[1]);
        long instant = clock.toEpochSecond(MIDNIGHT + time / 100 * 3600L + time % 100 * 60L);
        lines.add(
            instant,
            0,
            clock.kind(),
            lines.size(),
            registers ? value : Double.NaN,
            registers ? Double.NaN : value);
      }
    }
    RepeatedHour.separatePasses(lines, MADRID.getRules(), guesses::add);

    Map<Long, Integer> values = new TreeMap<>();
    for (int index : lines.inTimeOrder()) {
      values.put(
          lines.time(index), (int) (registers ? lines.register(index) : lines.difference(index)));
    }
    return values;
  }
}
