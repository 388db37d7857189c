package io.meterflow.forecast.model;

import io.meterflow.meters.spreading.Holidays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Weighted sums of each hour of each weekday, from which mean profiles are drawn. */
final class Profiles {
  static final int WEEKDAYS = 7;

  /** Other days count only for an hour that the wanted days never had. */
  private static final double STAND_IN = 1e-3;

  private final double[][] sums = new double[WEEKDAYS][Hours.IN_DAY];
  private final double[][] weights = new double[WEEKDAYS][Hours.IN_DAY];

  /** Each day has a weekday and a weight. */
  Profiles(Hours hours, int[] weekdays, double[] ofDays) {
    for (int day = 0, at = 0; day < hours.days; day++) {
      double[] sum = sums[weekdays[day]];
      double[] weight = weights[weekdays[day]];
      double own = ofDays[day];
      for (int hour = 0; hour < Hours.IN_DAY; hour++, at++) {
        sum[hour] += own * hours.values[at];
        weight[hour] += own * hours.known[at];
      }
    }
  }

  double[] ofAllDays() {
    return mean(weekday -> 1);
  }

  /**
   * The profile of each weekday. Like days are all working days, or all days of the weekend.
   *
   * @param own the weight of the weekday itself, beside that as one of its like days
   */
  double[][] byWeekday(double own, double likeDays) {
    double[][] profiles = new double[WEEKDAYS][];
    Arrays.setAll(
        profiles,
        wanted ->
            mean(
                weekday ->
                    (weekday == wanted ? own : 0)
                        + (Holidays.isWeekend(weekday) == Holidays.isWeekend(wanted)
                            ? likeDays + STAND_IN
                            : STAND_IN * STAND_IN)));
    return profiles;
  }

  private double[] mean(IntToDoubleFunction shares) {
    double[] mean = new double[Hours.IN_DAY];
    double[] weight = new double[Hours.IN_DAY];
    for (int weekday = 0; weekday < WEEKDAYS; weekday++) {
      double share = shares.applyAsDouble(weekday);
      for (int hour = 0; hour < Hours.IN_DAY; hour++) {
        mean[hour] += share * sums[weekday][hour];
        weight[hour] += share * weights[weekday][hour];
      }
    }
    for (int hour = 0; hour < Hours.IN_DAY; hour++) {
      mean[hour] = Hours.ratio(mean[hour], weight[hour]);
    }
    return mean;
  }
}
