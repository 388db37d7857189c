package io.meterflow.engine.plan;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Unit;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.util.Optional;

/**
 * What a run is asked for.
 *
 * @param days those to fold whether or not they have changed; absent in a run with no dates
 * @param firstDay the run's own day, from which a change of members applies
 * @param restate whether the members apply from the first day even if later days have been run
 * @param allowEmpty whether frozen days, unless expired, are totalled from whatever the store has
 * @param republishDays how many of the last days' exports follow spreading and estimates
 */
public record Request(
    Optional<DaySet> days,
    int firstDay,
    Rules rules,
    boolean restate,
    boolean allowEmpty,
    int republishDays) {

  /** For a run with one range of days, or with no dates. */
  public static Request of(
      Optional<DayRange> days,
      Rules rules,
      boolean restate,
      boolean allowEmpty,
      int republishDays) {
    Optional<DaySet> asked = days.map(DaySet::of);
    return new Request(
        asked,
        asked.map(DaySet::first).orElse(DaySet.FIRST),
        rules,
        restate,
        allowEmpty,
        republishDays);
  }

  public static int republishDays(Settings settings) {
    return settings.get("meterflow.republish-days", Parsers.wholeNumber(0, DaySet.LAST));
  }

  /** Whether it has DAIAD's job parameters. */
  public boolean asDaiad() {
    return rules.asDaiad();
  }

  public Request in(Optional<Unit> unit) {
    return new Request(days, firstDay, rules.in(unit), restate, allowEmpty, republishDays);
  }
}
