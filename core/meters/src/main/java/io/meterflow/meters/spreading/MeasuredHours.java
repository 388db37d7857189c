package io.meterflow.meters.spreading;

import io.meterflow.meters.ZoneClock;

/** What a meter measured in each local hour of some days, and for how many seconds of it. */
final class MeasuredHours {
  private final int firstDay;
  private final int lastDay;
  final double[] amounts;
  final double[] seconds;

  MeasuredHours(Steps steps, ZoneClock clock) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (int step = 0; step < steps.size(); step++) {
      if (steps.isMeasured(step)) {
        first = Math.min(first, steps.start(step));
        last = Math.max(last, steps.end(step));
      }
    }
    // A clock can go back across midnight.
    firstDay = first > last ? 0 : clock.dayOf(first) - 1;
    lastDay = first > last ? -1 : clock.dayOf(last) + 1;
    amounts = new double[24 * (lastDay - firstDay + 1)];
    seconds = new double[amounts.length];
    for (int step = 0; step < steps.size(); step++) {
      if (steps.isMeasured(step)) {
        add(steps.start(step), steps.end(step), steps.amount(step) / steps.seconds(step), clock);
      }
    }
  }

  private void add(long start, long end, double rate, ZoneClock clock) {
    for (long time = start, next; time < end; time = next) {
      int at = clock.hourOf(time) - 24 * firstDay;
      next = Math.min(end, clock.endOfHour(time));
      amounts[at] += rate * (next - time);
      seconds[at] += (double) (next - time);
    }
  }

  int firstDay() {
    return firstDay;
  }

  int lastDay() {
    return lastDay;
  }

  /** Where a day's first hour is in the arrays. */
  int offsetOf(int day) {
    return 24 * (day - firstDay);
  }

  /** The use for each second of an hour, or NaN if it was measured for under half of it. */
  double rate(int hour) {
    int at = hour - 24 * firstDay;
    return at < 0 || at >= seconds.length || 2 * seconds[at] < Rhythm.HOUR
        ? Double.NaN
        : amounts[at] / seconds[at];
  }

  boolean isWhole(int hour) {
    return !Double.isNaN(rate(hour)) && seconds[hour - 24 * firstDay] == Rhythm.HOUR;
  }
}
