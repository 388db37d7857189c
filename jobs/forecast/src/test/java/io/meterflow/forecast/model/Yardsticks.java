package io.meterflow.forecast.model;

import io.meterflow.meters.spreading.Holidays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The simple methods that forecasts are measured against. Each gives a week from 84 days. */
final class Yardsticks {
  private static final int DAYS = Forecaster.HISTORY_DAYS;

  private Yardsticks() {}

  /** The mean of each hour in the last so many weeks that have it. */
  static double[] meanOfWeeks(Hours history, int weeks) {
    return IntStream.range(0, 168)
        .mapToDouble(
            hour ->
                IntStream.rangeClosed(1, DAYS / 7)
                    .mapToDouble(ago -> history.get(history.size() - 168 * ago + hour))
                    .filter(Double::isFinite)
                    .limit(weeks)
                    .average()
                    .orElse(history.mean()))
        .toArray();
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.filter(Double::isFinite).sorted().toArray();
    return sorted.length == 0
        ? Double.NaN
        : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  private static double weighted(
      IntToDoubleFunction ofDay, IntToDoubleFunction weight, double halfLife) {
    double sum = 0;
    double weights = 0;
    double fading = 1;
    for (int day = DAYS - 1; day >= 0; day--, fading *= Math.pow(0.5, 1 / halfLife)) {
      double value = ofDay.applyAsDouble(day);
      if (Double.isFinite(value)) {
        sum += value * fading * weight.applyAsDouble(day);
        weights += fading * weight.applyAsDouble(day);
      }
    }
    return Hours.ratio(sum, weights);
  }

  /** A level and a profile, which would have come second among the Battle's teams. */
  static double[] levelAndProfile(Hours history, IntUnaryOperator weekdays) {
    int[] weekday = IntStream.range(0, DAYS + 7).map(weekdays).toArray();
    double[] means = history.dayMeans();
    Hours rest =
        history.minus(
            IntStream.range(0, DAYS)
                .mapToDouble(
                    day ->
                        median(Arrays.stream(means, Math.max(0, day - 3), Math.min(DAYS, day + 4))))
                .toArray());
    double[][] profiles = new double[7][24];
    for (int hour = 0; hour < 24; hour++) {
      double[] own =
          IntStream.iterate(hour, at -> at + 24).limit(DAYS).mapToDouble(rest::get).toArray();
      double middle = median(DoubleStream.of(own));
      double limit =
          4 * 1.4826 * median(DoubleStream.of(own).map(value -> Math.abs(value - middle)));
      for (int wanted : IntStream.range(0, 7).toArray()) {
        profiles[wanted][hour] =
            weighted(
                day -> Math.max(middle - limit, Math.min(middle + limit, own[day])),
                day ->
                    weekday[day] == wanted
                        ? 1
                        : Holidays.isWeekend(weekday[day]) == Holidays.isWeekend(wanted)
                            ? 0.15
                            : 1e-9,
                10);
      }
    }
    Hours flat = history.minus(day -> profiles[weekday[day]]);
    double[] levels = flat.dayMeans();
    double level = weighted(day -> levels[day], day -> 1, 2);
    Hours surprise = flat.lastDay().minus(new double[] {level});
    return IntStream.range(0, 168)
        .mapToDouble(
            at ->
                Math.max(
                    0,
                    level
                        + profiles[weekday[DAYS + at / 24]][at % 24]
                        + 0.3 * surprise.values[at % 24] * Math.exp(-(at + 1) / 48.0)
                        + 0.5 * surprise.meanOfLast(2) * Math.exp(-(at + 1) / 4.0)))
        .toArray();
  }
}
