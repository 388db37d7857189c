package io.meterflow.pipeline;

import io.meterflow.meters.DayRange;
import io.meterflow.results.Interval;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Parsers;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The days of one workflow job. */
public final class RunDays {
  private static final int MOST = 3700;

  private RunDays() {}

  public static DayRange of(LocalDate first, LocalDate last) {
    DayRange days = Interval.of(first, last);
    if (ChronoUnit.DAYS.between(first, last) >= MOST) {
      throw new BadInputException(
          "A run covers at most "
              + Words.number(MOST)
              + " days, and "
              + days
              + " is more. Split the range.");
    }
    return days;
  }

  /** From the parameters of a workflow. */
  public static DayRange parse(String first, String last) {
    return of(Parsers.day(first), Parsers.day(last));
  }

  public static List<LocalDate> each(DayRange days) {
    return days.first().datesUntil(days.last().plusDays(1)).toList();
  }
}
