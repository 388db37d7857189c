package io.meterflow.forecast.model;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.spreading.Account;
import io.meterflow.meters.spreading.Steps;
import java.time.Duration;

/** What a supply point took in each local hour of some days, as far as its readings tell. */
public final class HourlyUse implements Account {
  private static final double HOUR_SECONDS = 3600;
  private static final long ABOUT_A_DAY = Duration.ofHours(20).toSeconds();
  private static final long NO_STEP = Long.MAX_VALUE;

  private final ZoneClock clock;
  private final Span span;
  private final int firstHour;
  private final int unwanted;
  private final double[] amounts;

  /** The seconds of each hour that the current channel's steps cover. */
  private double[] seconds = {};

  private long lastEnd = NO_STEP;

  private HourlyUse(ZoneClock clock, int firstDay, int days, int unwanted) {
    this.clock = clock;
    this.unwanted = unwanted;
    span = new Span(clock.startOf(firstDay), clock.startOf(firstDay + days));
    firstHour = firstDay * Hours.IN_DAY;
    amounts = new double[days * Hours.IN_DAY];
  }

  /** It includes the gaps whose amount is known, however that was spread. */
  public static Hours of(MeterPass pass, ZoneClock clock, int firstDay, int days) {
    return new HourlyUse(clock, firstDay, days, Steps.UNKNOWN).read(pass);
  }

  /** It has only the hours that owe nothing to an estimate. */
  public static Hours measured(MeterPass pass, ZoneClock clock, int firstDay, int days) {
    return new HourlyUse(clock, firstDay, days, Steps.UNKNOWN | Steps.ESTIMATED).read(pass);
  }

  /** Each value is for sixty minutes, also where half an hour is known or the clock repeats it. */
  private Hours read(MeterPass pass) {
    double[] covered = new double[amounts.length];
    for (Line line : pass.lines()) {
      if (line.imports()) {
        seconds = new double[amounts.length];
        lastEnd = NO_STEP;
        pass.book(line, clock, DaySet.FIRST, span, this);
        for (int at = 0; at < covered.length; at++) {
          covered[at] = Math.max(covered[at], seconds[at]);
        }
      }
    }
    for (int at = 0; at < amounts.length; at++) {
      amounts[at] =
          2 * covered[at] < HOUR_SECONDS ? Double.NaN : amounts[at] * (HOUR_SECONDS / covered[at]);
    }
    return Hours.of(amounts);
  }

  @Override
  public void book(long start, long end, long stamp, double amount, int kind) {
    // A value with no length stands for the time since the last. The first has none.
    long from = start < end ? start : lastEnd;
    lastEnd = end;
    if ((kind & unwanted) != 0 || from > end) {
      return;
    }
    boolean atStamp = (kind & Steps.STAMPED) != 0 && end - from < ABOUT_A_DAY;
    if (atStamp && span.contains(stamp)) {
      amounts[place(clock.hourOf(stamp))] += amount;
    }
    double rate = atStamp ? 0 : amount / (end - from);
    long until = Math.min(end, span.end());
    for (long time = Math.max(from, span.start()), next; time < until; time = next) {
      int hour = clock.hourOf(time);
      next = Math.min(until, clock.endOfLastHour(hour));
      amounts[place(hour)] += rate * (next - time);
      seconds[place(hour)] += (double) (next - time);
    }
  }

  /** A clock can go back across midnight. */
  private int place(int hour) {
    return Math.max(0, Math.min(amounts.length - 1, hour - firstHour));
  }
}
