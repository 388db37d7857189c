package io.meterflow.engine.plan;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import java.util.Optional;

/**
 * What a run is asked for.
 *
 * @param days those to fold whether or not they have changed; absent in a run with no dates
 * @param firstDay the run's own day, from which a change of members applies
 * @param asDaiad whether it has DAIAD's job parameters
 * @param restate whether the members apply from the first day even if later days have been run
 * @param allowEmpty whether frozen days are totalled from whatever the store has
 */
public record Request(
    Optional<DaySet> days, int firstDay, boolean asDaiad, boolean restate, boolean allowEmpty) {
  /** For a run with one range of days, or with no dates. */
  public static Request of(
      Optional<DayRange> days, boolean asDaiad, boolean restate, boolean allowEmpty) {
    Optional<DaySet> asked = days.map(DaySet::of);
    return new Request(
        asked, asked.map(DaySet::first).orElse(DaySet.FIRST), asDaiad, restate, allowEmpty);
  }
}
