package io.meterflow.meters.spreading;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The industry's rule: a straight line across a hole of up to two hours, and otherwise the mean of
 * the three nearest days of the same weekday, or else of the same type.
 *
 * @param laterToo whether days after the hole count
 */
record LikeDays(MeasuredHours measured, Holidays holidays, boolean laterToo) {
  private static final int DAYS = 3;

  /** The use for each second in each part of a hole; null if some part has no like day. */
  double @Nullable [] rates(Hole hole, int days) {
    Hole.Edge before = hole.before();
    Hole.Edge after = hole.after();
    double[] rates = new double[hole.parts()];
    for (int part = 0; part < rates.length; part++) {
      rates[part] =
          before != null && after != null && hole.end - hole.start <= Rhythm.SHORT
              ? before.rate() + (after.rate() - before.rate()) * (part + 1) / (rates.length + 1)
              : rate(hole, hole.hours.getInt(part), days);
      if (Double.isNaN(rates[part])) {
        return null;
      }
    }
    return rates;
  }

  private double rate(Hole hole, int hour, int days) {
    int weekday = holidays.weekday(Math.floorDiv(hour, 24));
    double rate = mean(hole, hour, days, other -> other == weekday);
    rate =
        Double.isNaN(rate)
            ? mean(
                hole, hour, days, other -> Holidays.isWeekend(other) == Holidays.isWeekend(weekday))
            : rate;
    return Double.isNaN(rate) ? mean(hole, hour, days, other -> true) : rate;
  }

  private double mean(Hole hole, int hour, int days, IntPredicate alike) {
    int first = hole.hours.getInt(0);
    int last = hole.hours.topInt();
    // The same hour on the nearest days outside the hole.
    int earlier = hour - 24 * ((hour - first) / 24 + 1);
    int later = laterToo ? hour + 24 * ((last - hour) / 24 + 1) : Integer.MAX_VALUE;
    double sum = 0;
    int found = 0;
    while (found < DAYS && (earlier >= first - 24 * days || later <= last + 24 * days)) {
      boolean back =
          later > last + 24 * days
              || (earlier >= first - 24 * days && hour - earlier <= later - hour);
      int other = back ? earlier : later;
      earlier -= back ? 24 : 0;
      later += back ? 0 : 24;
      if (alike.test(holidays.weekday(Math.floorDiv(other, 24)))
          && !Double.isNaN(measured.rate(other))) {
        sum += measured.rate(other);
        found++;
      }
    }
    return sum / found;
  }
}
