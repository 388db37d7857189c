package io.meterflow.meters.validation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * How much a meter usually uses.
 *
 * @param steps the number of steps in which it used anything
 * @param peak what one step in twenty of those exceeds. The highest is always left out, since it
 *     may be the value that is in doubt
 * @param mean its use for each second, without the steps above the peak
 */
record Pace(int steps, double peak, double mean) {
  private static final double PEAK_QUANTILE = 0.95;

  /** From the size of each step, and its seconds. */
  static Pace of(DoubleArrayList amounts, LongArrayList seconds) {
    double[] used = amounts.doubleStream().filter(amount -> amount > 0).toArray();
    if (used.length == 0) {
      return new Pace(0, 0, 0);
    }
    Arrays.sort(used);
    double peak = used[(int) (PEAK_QUANTILE * (used.length - 1))];
    double total = 0;
    long time = 0;
    for (int at = 0; at < amounts.size(); at++) {
      if (amounts.getDouble(at) <= peak) {
        total += amounts.getDouble(at);
        time += seconds.getLong(at);
      }
    }
    return new Pace(used.length, peak, total / Math.max(1, time));
  }

  /** Whether it rests on any step but one of that size. */
  boolean isKnownBeside(double amount) {
    return steps > 1 || (steps == 1 && peak < amount);
  }

  /** High but ordinary use in some seconds. */
  double in(long seconds) {
    return Math.max(peak, mean * seconds);
  }
}
