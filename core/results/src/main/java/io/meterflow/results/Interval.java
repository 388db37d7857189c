package io.meterflow.results;

import io.meterflow.meters.DayRange;
import io.meterflow.runtime.BadInputException;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The days that --from and --to select. */
public final class Interval {
  private Interval() {}

  /** An end that was not given is open. */
  public static DayRange of(@Nullable LocalDate from, @Nullable LocalDate to) {
    if (Stream.of(from, to).anyMatch(day -> day != null && !DayRange.PLAUSIBLE.contains(day))) {
      throw new BadInputException("--from and --to must lie in " + DayRange.PLAUSIBLE + ".");
    }
    if (from != null && to != null && to.isBefore(from)) {
      throw new BadInputException("--from " + from + " is after --to " + to + ". Swap them.");
    }
    return new DayRange(
        from == null ? DayRange.ALWAYS.first() : from, to == null ? DayRange.ALWAYS.last() : to);
  }
}
