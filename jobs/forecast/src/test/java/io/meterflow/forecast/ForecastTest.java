package io.meterflow.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.meterflow.runtime.command.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ForecastTest {
  private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");

  /** A Monday. The clock goes forward on the last day of its eighth week. */
  private static final ZonedDateTime START = LocalDate.parse("2024-02-05").atStartOfDay(MADRID);

  private static final int WEEK = 168;

  @TempDir Path folder;
  private final StringWriter err = new StringWriter();
  private final List<String> lines = new ArrayList<>(List.of("serial,time,register,consumption"));

  private static double daily(ZonedDateTime hour) {
    return hour.getHour() < 6 ? 1 : 5 + hour.getHour() % 4;
  }

  private void uses(String serial, int from, int to, ToDoubleFunction<ZonedDateTime> use) {
    for (int hour = from; hour < to; hour++) {
      ZonedDateTime time = START.plusHours(hour);
      double amount = use.applyAsDouble(time);
      if (!Double.isNaN(amount)) {
        lines.add(serial + "," + time.toInstant() + ",," + amount);
      }
    }
  }

  private Path write(String name, String... text) throws IOException {
    return Files.write(folder.resolve(name), List.of(text));
  }

  private int run(Object... more) throws IOException {
    return Commands.run(
        new CommandLine(new ForecastCommand())
            .setOut(new PrintWriter(new StringWriter()))
            .setErr(new PrintWriter(err)),
        Stream.concat(
                Stream.of(
                    "--readings",
                    Files.write(folder.resolve("in.csv"), lines),
                    "--zone",
                    MADRID,
                    "--out",
                    folder.resolve("out")),
                Stream.of(more))
            .map(Object::toString)
            .toArray(String[]::new));
  }

  private List<String[]> rows(String name) throws IOException {
    return Files.readAllLines(folder.resolve("out").resolve(name + ".csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .toList();
  }

  /** Each meter's forecasts, by their timestamps. */
  private Map<String, Map<String, Double>> forecast(Object... more) throws IOException {
    assertThat(run(more)).as(err::toString).isZero();
    Map<String, Map<String, Double>> all = new TreeMap<>();
    rows("forecasts")
        .forEach(
            row ->
                all.computeIfAbsent(row[0], any -> new LinkedHashMap<>())
                    .put(row[1], Double.valueOf(row[2])));
    return all;
  }

  private static void assertFollows(
      Map<String, Double> forecast, ToDoubleFunction<ZonedDateTime> use, double tolerance) {
    assertThat(forecast)
        .isNotEmpty()
        .allSatisfy(
            (time, amount) ->
                assertThat(amount)
                    .as(time)
                    .isCloseTo(
                        use.applyAsDouble(OffsetDateTime.parse(time).atZoneSameInstant(MADRID)),
                        within(tolerance)));
  }

  @Test
  void aHabitGoesOnByTheClockAcrossItsChange() throws IOException {
    uses("A", 0, 7 * WEEK, ForecastTest::daily);

    Map<String, Double> own = forecast().get("A");

    assertThat(own.keySet())
        .hasSize(WEEK - 1)
        .startsWith("2024-03-25T00:00+01:00")
        .containsSequence("2024-03-31T01:00+01:00", "2024-03-31T03:00+02:00");
    assertFollows(own, ForecastTest::daily, 0.01);
  }

  @Test
  void aRepeatedHourHasTwoForecastsAndOneBucket() throws IOException {
    uses("A", 30 * WEEK, 37 * WEEK + 120, ForecastTest::daily);

    assertThat(forecast("--from", "2024-10-27", "--days", 1).get("A"))
        .hasSize(25)
        .containsEntry("2024-10-27T02:00+02:00", 1.0)
        .containsEntry("2024-10-27T02:00+01:00", 1.0);
    assertThat(rows("group-forecasts"))
        .hasSize(24)
        .element(2)
        .isEqualTo("UTILITY,all,,2024-10-27T02:00,2,2,2".split(","));
  }

  @Test
  void aWeekdaysOwnHabitIsKeptAndAHolidayIsASunday() throws IOException {
    ToDoubleFunction<ZonedDateTime> shop =
        hour ->
            hour.getDayOfWeek() == DayOfWeek.SUNDAY
                ? 1
                : daily(hour)
                    + (hour.getDayOfWeek() == DayOfWeek.TUESDAY && hour.getHour() == 3 ? 40 : 0);
    uses("A", 0, 6 * WEEK, shop);

    assertFollows(
        forecast("--holidays", write("holidays.csv", "2024-03-21")).get("A"),
        hour -> hour.getDayOfMonth() == 21 ? 1 : shop.applyAsDouble(hour),
        0.5);
  }

  @Test
  void oddMetersGetASensibleForecastOrAReason() throws IOException {
    int end = 7 * WEEK;
    uses(
        "holes",
        0,
        end,
        hour ->
            hour.getDayOfYear() % 3 == 0 || hour.getHour() == hour.getDayOfYear() % 24
                ? Double.NaN
                : daily(hour));
    uses("new", end - 48, end, ForecastTest::daily);
    uses("newer", end - 5, end, ForecastTest::daily);
    uses("zeros", 0, end, hour -> 0);
    uses("gone", 0, WEEK, ForecastTest::daily);
    uses("removed", 0, end - 24, ForecastTest::daily);
    uses("leaving", 0, end, ForecastTest::daily);
    uses("by-day", 0, end, hour -> hour.getHour() == 0 ? 48 : Double.NaN);
    IntStream.rangeClosed(0, 49)
        .forEach(
            day ->
                lines.add(
                    "dial," + START.plusDays(day).toInstant() + "," + (500 + 72 * day) + ","));
    IntStream.of(-20, 10, 40)
        .forEach(
            day ->
                lines.add(
                    "monthly," + START.plusDays(day).toInstant() + "," + (5000 + 96 * day) + ","));

    Map<String, Map<String, Double>> all =
        forecast(
            "--meters",
            write("meters.csv", "serial,to", "removed,2024-03-23", "leaving,2024-03-26"));

    assertThat(all)
        .containsOnlyKeys("holes", "new", "zeros", "leaving", "by-day", "dial", "monthly");
    assertFollows(all.get("holes"), ForecastTest::daily, 0.2);
    assertFollows(all.get("new"), ForecastTest::daily, 0.01);
    assertThat(all.get("leaving")).hasSize(48);
    Map.of("zeros", 0, "by-day", 2, "dial", 3, "monthly", 4)
        .forEach((serial, flat) -> assertFollows(all.get(serial), hour -> flat, 0.01));
    assertThat(rows("no-forecast"))
        .map(row -> row[0] + ": " + row[1])
        .containsExactly(
            "gone: no consumption was read in the last 35 days",
            "newer: its readings cover less than half a day",
            "removed: no meter is fitted on these days");
    assertThat(err.toString()).contains("no forecast for 3 meters");
  }

  /** Later registers would show the last to be a misread, and would close the gap of B. */
  @Test
  void readingsFromTheFirstDayOnChangeNothing() throws IOException {
    Random random = new Random(20);
    int cut = 5 * WEEK;
    List<String> later = new ArrayList<>();
    for (String serial : List.of("A", "B", "C")) {
      double register = 1000;
      for (int hour = 0; hour < cut + 100; hour++) {
        register += random.nextInt(hour < cut ? 9 : 90);
        double read =
            serial.equals("A") && hour == cut - 1
                ? register + 60
                : serial.equals("C") && hour >= cut ? register - 900 : register;
        if (!serial.equals("B") || hour < cut - 30 || hour > cut + 5) {
          (hour < cut ? lines : later)
              .add(serial + "," + START.plusHours(hour).toInstant() + "," + read + ",");
        }
      }
    }
    Map<String, Map<String, Double>> before = forecast("--backtest", 2);
    List<String[]> groups = rows("group-forecasts");
    List<String[]> scores = rows("backtest");
    lines.addAll(later);

    assertThat(forecast("--from", "2024-03-11", "--backtest", 2)).hasSize(3).isEqualTo(before);
    assertThat(rows("group-forecasts")).containsExactlyElementsOf(groups);
    assertThat(rows("backtest")).hasSize(1).containsExactlyElementsOf(scores);
  }

  @Test
  void aDayThatIsOnlyPartlyReadIsTheFirstToBeForecast() throws IOException {
    uses("A", 0, WEEK + 9, ForecastTest::daily);

    assertThat(forecast().get("A").keySet()).startsWith("2024-02-12T00:00+01:00");
  }

  @Test
  void aGroupIsTheSumOfItsCustomersOnEachDay() throws IOException {
    Random random = new Random(3);
    Stream.of("A", "B", "bulk")
        .forEach(serial -> uses(serial, 0, 4 * WEEK, hour -> daily(hour) + random.nextInt(5)));
    Path groups =
        write(
            "groups.csv",
            "type;group;area;serial;zone;to;role",
            "SET;s;;A;Europe/Madrid;;",
            "SET;s;;B;Europe/Madrid;2024-03-04;",
            "SET;s;;bulk;Europe/Madrid;;inflow");

    Map<String, Map<String, Double>> all =
        forecast("--groups", groups, "--days", 2, "mapreduce.job.reduces=3");

    assertThat(all).containsKey("bulk");
    assertThat(rows("group-forecasts"))
        .hasSize(48)
        .allSatisfy(
            row -> {
              String time = row[3] + "+01:00";
              double sum =
                  all.get("A").get(time)
                      + (time.startsWith("2024-03-04") ? all.get("B").get(time) : 0);
              assertThat(Double.parseDouble(row[4]))
                  .isCloseTo(sum, within(1e-9))
                  .isStrictlyBetween(Double.valueOf(row[5]) - 1e-9, Double.valueOf(row[6]));
            });
  }

  @Test
  void theBacktestScoresEachWeekFromItsEve() throws IOException {
    uses("A", 0, 4 * WEEK, hour -> hour.isBefore(START.plusWeeks(3)) ? 2 : 5);

    forecast("--backtest", 2);

    assertThat(rows("backtest"))
        .map(row -> String.join(",", row))
        .containsExactly("UTILITY,all,,336,1176,672,-504,0.428571,0.428571");
  }

  @Test
  void wrongOptionsAreRefusedAndADayWithNoHistoryIsEmpty() throws IOException {
    uses("A", 0, WEEK, ForecastTest::daily);

    assertThat(List.of(run("--days", 36), run("--backtest", -1), run("--tables", "readings")))
        .containsOnly(2);
    assertThat(forecast("--from", "2023-01-01")).isEmpty();
    assertThat(rows("no-forecast")).hasSize(1);
  }
}
