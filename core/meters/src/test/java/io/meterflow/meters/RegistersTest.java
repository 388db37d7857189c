package io.meterflow.meters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistersTest {
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;

  private final List<String> events = new ArrayList<>();

  private List<Double> derive(long step, OptionalDouble capacity, String registers) {
    Series series = new Series();
    for (String register : registers.split(" ")) {
      series.add(series.size() * step, Double.parseDouble(register), Double.NaN);
    }
    return derive(series, capacity);
  }

  private List<Double> derive(Series series, OptionalDouble capacity) {
    series.setScale(0, series.size(), new Scale("", 1, capacity.orElse(Double.NaN)));
    new Registers().derive(series, (reading, event) -> events.add(event + "@" + reading));
    return IntStream.range(0, series.size()).mapToObj(series::difference).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "5000 5010 7 12,                0 10 7 5,            NEW_METER@2",
    "500 499 503,                   0 NaN 3,             DIP@1",
    "100 101 9000 102 103,          0 1 NaN 1 1,         SPIKE@2",
    "100 9000 101 9001 102 103,     0 NaN 1 NaN 1 1,     SPIKE@1 SPIKE@3",
    "100 110 108 112,               0 10 NaN 2,          DIP@2",
    "500 400 410,                   0 -100 10,           FALL@1",
    "-5 -20 -21,                    0 -15 -1,            FALL@1 FALL@2",
    "20000001.2 20000001.3 20000003, 0 0.1 1.7,          ''",
  })
  void explainsEachFall(String registers, String differences, String expectedEvents) {
    assertThat(derive(HOUR, OptionalDouble.empty(), registers))
        .isEqualTo(Stream.of(differences.split(" ")).map(Double::valueOf).toList());
    assertThat(String.join(" ", events)).isEqualTo(expectedEvents);
  }

  @Test
  void wrapsAtTheCapacity() {
    assertThat(derive(HOUR, OptionalDouble.of(100_000), "99990 99998 6"))
        .containsExactly(0.0, 8.0, 8.0);
    assertThat(events).containsExactly("WRAP@2");
  }

  @Test
  void slowMetersDipForThreeReadingsAtMost() {
    assertThat(derive(90 * DAY, OptionalDouble.empty(), "100 10 20 30 110")).last().isEqualTo(10.0);
    assertThat(derive(90 * DAY, OptionalDouble.empty(), "100 10 20 30 40 110"))
        .containsExactly(0.0, 10.0, 10.0, 10.0, 10.0, 70.0);
  }

  @Test
  void anyRunOfZerosIsADip() {
    assertThat(derive(30 * DAY, OptionalDouble.empty(), "100 0 0 0 0 0 0 104"))
        .last()
        .isEqualTo(4.0);
    assertThat(events).hasSize(6).allMatch(event -> event.startsWith("DIP"));
  }

  @Test
  void statedDifferencesBetweenRegistersAreNotCountedTwice() {
    Series series = new Series();
    series.add(0, 100, 3);
    series.add(HOUR, Double.NaN, 5);
    series.add(2 * HOUR, 112, 99);
    assertThat(derive(series, OptionalDouble.empty())).containsExactly(3.0, 5.0, 7.0);
  }

  @Property(seed = "1", tries = 300)
  void isolatedFaultsNeverChangeTheTotal(@ForAll long seed) {
    Random random = new Random(seed);
    Series series = new Series();
    long first = 10_000L + random.nextInt(1_000_000);
    long level = first;
    for (int reading = 0; reading < 101; reading++) {
      level += reading == 0 ? 0 : random.nextInt(50);
      boolean fault = reading % 10 == 5 && random.nextBoolean();
      long shown = !fault ? level : random.nextBoolean() ? random.nextInt(5000) : level + 1_000_000;
      series.add(reading * HOUR, shown / 100.0, Double.NaN);
    }
    double total =
        derive(series, OptionalDouble.empty()).stream()
            .filter(difference -> !difference.isNaN())
            .mapToDouble(Double::doubleValue)
            .sum();
    assertThat(total).isCloseTo((level - first) / 100.0, within(1e-9));
  }
}
