package io.meterflow.forecast.model;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A value for each of the 24 local hours of some days, of which any may be unknown. Its means are
 * of the known ones, and are 0 where there are none.
 */
public final class Hours {
  public static final int IN_DAY = 24;

  /** One that is not known is 0. */
  final double[] values;

  /** 1 or 0, so that sums need no branch. */
  final double[] known;

  final int days;

  private Hours(double[] values, double[] known) {
    this.values = values;
    this.known = known;
    days = values.length / IN_DAY;
  }

  /** From values that are NaN where they are not known. */
  public static Hours of(double[] given) {
    Hours hours = new Hours(new double[given.length], new double[given.length]);
    for (int at = 0; at < given.length; at++) {
      if (!Double.isNaN(given[at])) {
        hours.values[at] = given[at];
        hours.known[at] = 1;
      }
    }
    return hours;
  }

  /** Other values for the same hours. They must be 0 where these are not known. */
  Hours with(double[] others) {
    return new Hours(others, known);
  }

  /** Its days from one up to another. */
  Hours between(int from, int to) {
    return new Hours(
        Arrays.copyOfRange(values, from * IN_DAY, to * IN_DAY),
        Arrays.copyOfRange(known, from * IN_DAY, to * IN_DAY));
  }

  Hours lastDay() {
    return between(days - 1, days);
  }

  public int size() {
    return values.length;
  }

  /** NaN if it is not known. */
  public double get(int at) {
    return known[at] == 0 ? Double.NaN : values[at];
  }

  /** The number of known hours in its last days. */
  public int countInLast(int count) {
    return (int) sum(known, Math.max(0, days - count) * IN_DAY, size());
  }

  /** The mean of its last hours. */
  double meanOfLast(int count) {
    return ratio(sum(values, size() - count, size()), sum(known, size() - count, size()));
  }

  double mean() {
    return meanOfLast(size());
  }

  /** NaN for a day of which nothing is known. */
  double[] dayMeans() {
    double[] means = new double[days];
    for (int day = 0, at = 0; day < days; day++, at += IN_DAY) {
      means[day] = sum(values, at, at + IN_DAY) / sum(known, at, at + IN_DAY);
    }
    return means;
  }

  /** Each hour less its day's amount. */
  Hours minus(double[] byDay) {
    double[] rest = new double[size()];
    for (int day = 0; day < days; day++) {
      double amount = Double.isNaN(byDay[day]) ? 0 : byDay[day];
      for (int at = day * IN_DAY; at < (day + 1) * IN_DAY; at++) {
        rest[at] = values[at] - amount * known[at];
      }
    }
    return with(rest);
  }

  /** Each hour less that of its day's profile. */
  Hours minus(IntFunction<double[]> profiles) {
    double[] rest = new double[size()];
    for (int day = 0, at = 0; day < days; day++) {
      double[] profile = profiles.apply(day);
      for (int hour = 0; hour < IN_DAY; hour++, at++) {
        rest[at] = values[at] - profile[hour] * known[at];
      }
    }
    return with(rest);
  }

  Hours minus(Hours other) {
    double[] rest = new double[size()];
    for (int at = 0; at < rest.length; at++) {
      rest[at] = values[at] - other.values[at];
    }
    return with(rest);
  }

  Hours distancesFromZero() {
    double[] distances = new double[size()];
    for (int at = 0; at < distances.length; at++) {
      distances[at] = Math.abs(values[at]);
    }
    return with(distances);
  }

  /** How far each value lies beyond the limit of its hour of the day, on either side of 0. */
  Hours beyond(double[] limits) {
    double[] excess = new double[size()];
    for (int day = 0, at = 0; day < days; day++) {
      for (int hour = 0; hour < IN_DAY; hour++, at++) {
        excess[at] = values[at] - Math.max(-limits[hour], Math.min(limits[hour], values[at]));
      }
    }
    return with(excess);
  }

  /**
   * How much of a value comes back some days later, from -1 to 1.
   *
   * @param weights those of the days
   */
  double persistence(int lag, double[] weights) {
    return Math.max(-1, Math.min(1, ratio(meanProduct(lag, weights), meanProduct(0, weights))));
  }

  private double meanProduct(int lag, double[] weights) {
    double[] products = new double[IN_DAY];
    double[] pairs = new double[IN_DAY];
    for (int day = lag, at = lag * IN_DAY; day < days; day++) {
      for (int hour = 0; hour < IN_DAY; hour++, at++) {
        products[hour] += weights[day] * values[at] * values[at - lag * IN_DAY];
        pairs[hour] += weights[day] * known[at] * known[at - lag * IN_DAY];
      }
    }
    return ratio(sum(products, 0, IN_DAY), sum(pairs, 0, IN_DAY));
  }

  static double sum(double[] terms, int from, int to) {
    double sum = 0;
    for (int at = from; at < to; at++) {
      sum += terms[at];
    }
    return sum;
  }

  static double ratio(double sum, double weight) {
    return weight == 0 ? 0 : sum / weight;
  }
}
