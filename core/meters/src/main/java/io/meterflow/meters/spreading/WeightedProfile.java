package io.meterflow.meters.spreading;

import io.meterflow.meters.ZoneClock;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Expects of each hour the mean of the same hour on earlier days. Recent days weigh more, and so do
 * days like its own. A surprise is what an hour used above or below that. Two kinds carry on into
 * the hole, each as far as they have for this meter: those of the same hour on the last few days,
 * and those on either edge of the hole.
 */
final class WeightedProfile {
  private static final double HALF_LIFE_DAYS = 20;

  // The weights of another workday, or the other day of the weekend, and of any other day.
  private static final double SAME_TYPE = 0.4;
  private static final double OTHER_TYPE = 0.05;

  /** The weight of the latest day in an hour's drift. */
  private static final double DRIFT_RATE = 0.45;

  /** The profile has seen the same days, so their surprises look less lasting than they are. */
  private static final double DRIFT_ALLOWANCE = 0.2;

  private static final double DRIFT_LEFT_AFTER_A_DAY = 0.95;
  private static final int SURPRISE_DAYS = 14;
  private static final double HIGHEST_CORRELATION = 0.98;

  private static final double[] WEIGHTS = powers(StrictMath.pow(0.5, 1 / HALF_LIFE_DAYS));
  private static final double[] DRIFT_LEFT = powers(DRIFT_LEFT_AFTER_A_DAY);

  private final MeasuredHours measured;
  private final Holidays holidays;
  private final ZoneClock clock;

  /** The use for each second, by weekday and hour of the day. */
  private final double[] rates = new double[7 * 24];

  /** The recent surprise at each hour of the day, as far as it is expected to last. */
  private final double[] drifts = new double[24];

  /** The share of an hour's surprise that is left in the next. */
  private double correlation;

  private boolean known;
  private boolean negative;

  private WeightedProfile(MeasuredHours measured, Holidays holidays, ZoneClock clock) {
    this.measured = measured;
    this.holidays = holidays;
    this.clock = clock;
  }

  private static double[] powers(double base) {
    return DoubleStream.iterate(1, power -> power * base)
        .limit(Estimation.HISTORY_DAYS + 1)
        .toArray();
  }

  /** The use for each second in each part of a hole; null if those days have no measured hour. */
  static double @Nullable [] rates(
      Hole hole, int days, MeasuredHours measured, Holidays holidays, ZoneClock clock) {
    WeightedProfile profile = new WeightedProfile(measured, holidays, clock);
    int firstHour = hole.hours.getInt(0);
    profile.learn(firstHour, days);
    if (!profile.known) {
      return null;
    }
    profile.learnSurprises(firstHour, Math.min(days, SURPRISE_DAYS));
    return profile.expect(hole);
  }

  private void learn(int untilHour, int days) {
    int today = Math.floorDiv(untilHour, 24);
    double[] amounts = new double[rates.length];
    double[] seconds = new double[rates.length];
    for (int day = Math.max(measured.firstDay(), today - days);
        day <= Math.min(measured.lastDay(), today);
        day++) {
      double weight = WEIGHTS[today - day];
      int from = measured.offsetOf(day);
      int to = offsetOf(day);
      for (int hour = 0, end = Math.min(24, untilHour - 24 * day); hour < end; hour++) {
        amounts[to + hour] += weight * measured.amounts[from + hour];
        seconds[to + hour] += weight * measured.seconds[from + hour];
      }
    }
    double[] mixedAmounts = mix(amounts);
    double[] mixedSeconds = mix(seconds);
    double amount = 0;
    double time = 0;
    for (int at = 0; at < rates.length; at++) {
      amount += amounts[at];
      time += seconds[at];
    }
    known = time > 0;
    for (int at = 0; at < rates.length; at++) {
      rates[at] = mixedSeconds[at] > 0 ? mixedAmounts[at] / mixedSeconds[at] : amount / time;
      negative |= rates[at] < 0;
    }
  }

  /** Lets each weekday borrow from the others. */
  private static double[] mix(double[] byWeekday) {
    double[] mixed = new double[byWeekday.length];
    for (int hour = 0; hour < 24; hour++) {
      double workdays = 0;
      for (int weekday = 0; weekday < Holidays.SATURDAY; weekday++) {
        workdays += byWeekday[24 * weekday + hour];
      }
      double weekend =
          byWeekday[24 * Holidays.SATURDAY + hour] + byWeekday[24 * Holidays.SUNDAY + hour];
      for (int weekday = 0; weekday < 7; weekday++) {
        mixed[24 * weekday + hour] =
            (1 - SAME_TYPE) * byWeekday[24 * weekday + hour]
                + (Holidays.isWeekend(weekday)
                    ? SAME_TYPE * weekend + OTHER_TYPE * workdays
                    : SAME_TYPE * workdays + OTHER_TYPE * weekend);
      }
    }
    return mixed;
  }

  /** Where a day's first hour is in {@link #rates}. */
  private int offsetOf(int day) {
    return 24 * holidays.weekday(day);
  }

  private void learnSurprises(int untilHour, int days) {
    int today = Math.floorDiv(untilHour, 24);
    // Two regressions through 0: of a surprise on the one before it, and on its hour's drift.
    double hourProducts = 0;
    double hourSquares = 0;
    double driftProducts = 0;
    double driftSquares = 0;
    double previous = Double.NaN;
    for (int day = Math.max(measured.firstDay(), today - days);
        day <= Math.min(measured.lastDay(), today);
        day++) {
      int offset = offsetOf(day);
      for (int hour = 0, end = Math.min(24, untilHour - 24 * day); hour < end; hour++) {
        double surprise = measured.rate(24 * day + hour) - rates[offset + hour];
        if (!Double.isNaN(surprise)) {
          driftProducts += surprise * drifts[hour];
          driftSquares += drifts[hour] * drifts[hour];
          drifts[hour] += DRIFT_RATE * (surprise - drifts[hour]);
          if (!Double.isNaN(previous)) {
            hourProducts += surprise * previous;
            hourSquares += (surprise * surprise + previous * previous) / 2;
          }
        }
        previous = surprise;
      }
    }
    correlation = hourSquares > 0 ? within(hourProducts / hourSquares, HIGHEST_CORRELATION) : 0;
    double lasting =
        driftSquares > 0 ? within(driftProducts / driftSquares + DRIFT_ALLOWANCE, 1) : 0;
    Arrays.setAll(drifts, hour -> lasting * drifts[hour]);
  }

  private static double within(double share, double most) {
    return Math.max(0, Math.min(most, share));
  }

  private double rate(int hour, Hole hole) {
    int ofDay = Math.floorMod(hour, 24);
    int days = Math.max(0, hour - hole.hours.getInt(0)) / 24;
    return rates[offsetOf(Math.floorDiv(hour, 24)) + ofDay]
        + drifts[ofDay] * (days < DRIFT_LEFT.length ? DRIFT_LEFT[days] : 0);
  }

  private double[] expect(Hole hole) {
    Hole.Edge before = hole.before();
    Hole.Edge after = hole.after();
    double first = before == null ? 0 : surprise(before, hole);
    double last = after == null ? 0 : surprise(after, hole);
    // The share of a surprise that is left after each number of hours.
    double[] left = new double[hole.parts() + 2];
    left[0] = 1;
    for (int hours = 1; hours < left.length; hours++) {
      left[hours] = left[hours - 1] < 1e-6 ? 0 : left[hours - 1] * correlation;
    }
    double across = before == null || after == null ? 0 : left[hole.parts() + 1];
    double[] expected = new double[hole.parts()];
    for (int part = 0; part < expected.length; part++) {
      double fromFirst = left[part + 1];
      double fromLast = left[expected.length - part];
      double rate =
          rate(hole.hours.getInt(part), hole)
              + (first * (fromFirst - across * fromLast) + last * (fromLast - across * fromFirst))
                  / (1 - across * across);
      expected[part] = negative ? rate : Math.max(0, rate);
    }
    return expected;
  }

  private double surprise(Hole.Edge edge, Hole hole) {
    double expected = 0;
    for (long time = edge.start(), next; time < edge.end(); time = next) {
      next = Math.min(edge.end(), clock.endOfHour(time));
      expected += rate(clock.hourOf(time), hole) * (next - time);
    }
    return (edge.amount() - expected) / (edge.end() - edge.start());
  }
}
