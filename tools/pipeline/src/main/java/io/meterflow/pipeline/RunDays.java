package io.meterflow.pipeline;

import io.meterflow.meters.DayRange;
import io.meterflow.results.Interval;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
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
    return of(parse(first), parse(last));
  }

  public static LocalDate parse(String day) {
    try {
      return LocalDate.parse(day);
    } catch (DateTimeParseException invalid) {
      throw new BadInputException(
          BadInputException.quote(day) + " is not a day. Write it as 2017-03-26.", invalid);
    }
  }

  public static List<LocalDate> each(DayRange days) {
    return days.first().datesUntil(days.last().plusDays(1)).toList();
  }
}
