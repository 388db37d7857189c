package io.meterflow.engine.fold;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import java.util.EnumMap;
import java.util.Map;

/**
 * The buckets of a group that a run works out: at each granularity, those that overlap some days.
 */
public final class Coverage {
  private final Map<Granularity, DaySet> days = new EnumMap<>(Granularity.class);

  /**
   * @param hours the days of the hours
   * @param longer the days of all longer buckets
   * @param lost days with no totals, so that no bucket that holds one can be worked out
   */
  public Coverage(DaySet hours, DaySet longer, DaySet lost) {
    for (Granularity granularity : Granularity.ALL) {
      days.put(
          granularity,
          (granularity == Granularity.HOUR ? hours : longer)
              .widenedTo(granularity)
              .without(lost.widenedTo(granularity)));
    }
  }

  public static Coverage of(DaySet days) {
    return new Coverage(days, days, new DaySet());
  }

  public DaySet at(Granularity granularity) {
    return requireNonNull(days.get(granularity));
  }
}
