package io.meterflow.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Registers;
import io.meterflow.tables.readings.Reading;
import io.meterflow.tables.readings.ReadingCells;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class MeterMergeTest {
  private final Registers registers = new Registers(OptionalDouble.empty());

  /**
   * Applies an ingest as the job does: with the recent readings, and the older ones only if it
   * asks.
   */
  private int ingest(NavigableMap<Long, Reading> table, List<Reading> given) {
    MeterMerge merge =
        new MeterMerge(
            registers,
            given,
            stored(table.tailMap(given.get(0).time() - MeterMerge.REACH_SECONDS, true)));
    List<MeterMerge.Wanted> wanted =
        (merge.needsOlderReadings() ? new MeterMerge(registers, given, stored(table)) : merge)
            .wanted();
    return (int)
        wanted.stream()
            .filter(
                each -> !each.reading().equals(table.put(each.reading().time(), each.reading())))
            .count();
  }

  private static List<ReadingCells.Stored> stored(Map<Long, Reading> readings) {
    return readings.values().stream()
        .map(reading -> new ReadingCells.Stored(reading, 1, false))
        .toList();
  }

  private static Reading register(long day, double register) {
    return new Reading(day * 86_400, register, Float.NaN);
  }

  @Property(seed = "6", tries = 2000, shrinking = ShrinkingMode.OFF)
  void ingestsInAnyOrderEqualOneIngestOfEverything(@ForAll long seed) {
    Random random = new Random(seed);
    long step = List.of(3600L * 9, 86_400L, 86_400L * 5, 86_400L * 30).get(random.nextInt(4));
    int faultOneIn = List.of(6, 30, 1000).get(random.nextInt(3));
    NavigableMap<Long, Reading> table = new TreeMap<>();
    NavigableMap<Long, Reading> everything = new TreeMap<>();
    for (int ingest = 0; ingest < 12; ingest++) {
      int first = random.nextInt(80);
      List<Reading> given =
          IntStream.range(first, first + 1 + random.nextInt(25))
              .filter(at -> at == first || random.nextInt(5) > 0)
              .mapToObj(
                  at ->
                      new Reading(
                          at * step,
                          random.nextInt(faultOneIn) > 0
                              ? 1000 + at * 10.0 + random.nextInt(10)
                              : List.of(0, 0, 300, 990, 9000).get(random.nextInt(5)),
                          Float.NaN))
              .toList();
      ingest(table, given);
      assertThat(ingest(table, given)).as("changes by the same ingest again").isZero();
      given.forEach(reading -> everything.put(reading.time(), reading));
      NavigableMap<Long, Reading> rebuilt = new TreeMap<>();
      ingest(rebuilt, List.copyOf(everything.values()));
      assertThat(table).isEqualTo(rebuilt);
    }
  }

  @Test
  void leavesThePlatformsOwnDifferencesWhereTheInputDoesNotBearOnThem() {
    NavigableMap<Long, Reading> table = new TreeMap<>();
    Stream.of(1, 2, 4, 5)
        .forEach(day -> table.put(day * 86_400L, new Reading(day * 86_400L, 100.0 * day, 7)));
    ingest(table, List.of(register(3, 330)));
    assertThat(table.values()).map(Reading::difference).containsExactly(7f, 7f, 130f, 70f, 7f);
  }

  @Test
  void aReadingKeepsItsDifferenceWhenThoseBeforeItHaveExpired() {
    NavigableMap<Long, Reading> table = new TreeMap<>();
    ingest(table, List.of(register(1, 100), register(2, 130)));
    table.pollFirstEntry();
    assertThat(ingest(table, List.of(register(2, 130)))).isZero();
  }
}
