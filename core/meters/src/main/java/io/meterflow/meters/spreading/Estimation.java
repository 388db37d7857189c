package io.meterflow.meters.spreading;

import io.meterflow.meters.ZoneClock;
import org.jspecify.annotations.Nullable;

/**
 * How consumption is estimated.
 *
 * @param horizon the last local day on which a silence is estimated
 */
public record Estimation(Method method, Holidays holidays, int horizon) {
  /** A silence that began on the horizon's day will be estimated again when more values arrive. */
  private static final int PROVISIONAL_DAYS = 7;

  static final int HISTORY_DAYS = 56;

  /** Where a gap's hours come from. The store keeps it by ordinal. */
  public enum Method {
    /** The meter's weighted past, drawn towards the readings on both edges of the gap. */
    PROFILE,
    /** The mean of the three nearest earlier days of the same weekday. */
    LIKE_DAYS
  }

  /** The end of a step, which for a silence may come before its start. */
  long endOf(Steps steps, int step, ZoneClock clock) {
    return steps.is(step, Steps.SILENCE)
        ? Math.min(steps.end(step), clock.endOf(horizon))
        : steps.end(step);
  }

  /**
   * How many days before a gap its estimate looks at. Nearly every meter has a short silence at the
   * end of each delivery, and that must not cost weeks of history.
   */
  int historyDays(Steps steps, int step, ZoneClock clock) {
    if (!steps.is(step, Steps.SILENCE) || clock.dayOf(steps.start(step)) < horizon) {
      return HISTORY_DAYS;
    }
    return endOf(steps, step, clock) - steps.start(step) <= steps.ordinarySeconds
        ? 0
        : PROVISIONAL_DAYS;
  }

  /** The use for each second in each part of a hole; null if the history does not tell. */
  double @Nullable [] rates(Hole hole, int days, MeasuredHours measured, ZoneClock clock) {
    return method == Method.LIKE_DAYS
        ? new LikeDays(measured, holidays, false).rates(hole, days)
        : WeightedProfile.rates(hole, days, measured, holidays, clock);
  }
}
