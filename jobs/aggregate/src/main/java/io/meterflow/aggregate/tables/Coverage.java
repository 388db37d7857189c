package io.meterflow.aggregate.tables;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import java.util.EnumMap;
import java.util.Map;

/** The buckets that a run writes in one zone. Each is known by its first day. */
record Coverage(Map<Granularity, DaySet> days) {

  /**
   * @param covered the days whose buckets are due
   * @param raw the days whose raw rows can be read, which hours need
   * @param lost days of which nothing is left, so that no bucket that holds one can be totalled
   */
  static Coverage of(DaySet covered, DaySet raw, DaySet lost) {
    Map<Granularity, DaySet> days = new EnumMap<>(Granularity.class);
    for (Granularity granularity : Granularity.ALL) {
      DaySet frozen = lost.widenedTo(granularity);
      days.put(
          granularity,
          covered
              .widenedTo(granularity)
              .filter(
                  day ->
                      granularity == Granularity.HOUR ? raw.contains(day) : !frozen.contains(day)));
    }
    return new Coverage(days);
  }

  DaySet at(Granularity granularity) {
    return requireNonNull(days.get(granularity));
  }

  BucketTotals select(BucketTotals totals) {
    return totals.filter(at(totals.granularity())::contains);
  }
}
