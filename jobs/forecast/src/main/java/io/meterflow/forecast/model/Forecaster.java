package io.meterflow.forecast.model;

import io.meterflow.meters.spreading.Holidays;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Forecasts the hours after a history: a level and a usual week, corrected by what the last days
 * and hours did otherwise. It forecasts means, so that forecasts can be added up. Its constants are
 * the same for every meter; docs/forecasts.md says how they were fitted.
 */
public final class Forecaster {
  /** The days of history that it looks at. */
  public static final int HISTORY_DAYS = 84;

  // The days in which a day's weight halves.
  private static final double USUAL_HALF_LIFE = 42;
  private static final double LIKE_DAYS_HALF_LIFE = 6;
  private static final double RECENT_HALF_LIFE = 3;
  private static final double LATEST_HALF_LIFE = 0.7;

  /** The weight of like days in a weekday's profile, for a meter with no weekly habits. */
  private static final double LIKE_DAYS = 0.2;

  /** Turns the persistence from week to week into the share of a weekday's own profile. */
  private static final double HABIT = 2.5;

  /** A value further than so many mean deviations from the usual is an outlier. */
  private static final double OUTLIER = 2.2;

  // How much of each surprise is expected to last.
  private static final double OF_RECENT_SHAPE = 0.54;
  private static final double OF_LATEST_SHAPE = 0.92;
  private static final double OF_LIKE_DAYS_SHAPE = 0.29;
  private static final double OF_LAST_LEVEL = 0.78;
  private static final double OF_LAST_OUTLIERS = -0.31;
  private static final double OF_LAST_HOURS = 0.3;

  private static final int LAST_HOURS = 2;
  private static final double FADE_HOURS = 120;

  private final int historyDays;

  /** Of the days of the history, and then of those to come. */
  private final int[] weekdays;

  private final double[] usualWeights;
  private final double[] likeDaysWeights;
  private final double[] recentWeights;
  private final double[] latestWeights;
  private final double[] fading;

  /** For some days from a first one, after so many days of history. */
  public Forecaster(int historyDays, int firstDay, int days, Holidays holidays) {
    this.historyDays = historyDays;
    weekdays =
        IntStream.range(firstDay - historyDays, firstDay + days).map(holidays::weekday).toArray();
    usualWeights = weights(USUAL_HALF_LIFE);
    likeDaysWeights = weights(LIKE_DAYS_HALF_LIFE);
    recentWeights = weights(RECENT_HALF_LIFE);
    latestWeights = weights(LATEST_HALF_LIFE);
    fading =
        IntStream.range(0, days * Hours.IN_DAY)
            .mapToDouble(hour -> StrictMath.exp(-hour / FADE_HOURS))
            .toArray();
  }

  private double[] weights(double halfLife) {
    return IntStream.range(0, historyDays)
        .mapToDouble(day -> StrictMath.pow(0.5, (historyDays - 1 - day) / halfLife))
        .toArray();
  }

  /** The use in each local hour to come. */
  public double[] forecast(Hours history) {
    double mean = history.mean();
    Hours hours = history.minus(DoubleStream.generate(() -> mean).limit(historyDays).toArray());
    Hours rough = without(hours, usual(hours).byWeekday(1, LIKE_DAYS));
    double[] trend = trend(rough.dayMeans());
    double habit =
        Math.max(
            -1,
            Math.min(1, HABIT * rough.minus(trend).persistence(Profiles.WEEKDAYS, usualWeights)));
    Hours steady = hours.minus(trend);
    Hours outliers = outliers(without(steady, usualWeek(steady, habit)));
    double[][] week = usualWeek(steady.minus(outliers), habit);

    Hours surprises = without(hours.minus(outliers), week);
    double[] levels = surprises.dayMeans();
    double level = recentMean(levels);
    Hours shapes = surprises.minus(levels);
    double[] recent = new Profiles(shapes, weekdays, recentWeights).ofAllDays();
    double[] latest = new Profiles(shapes, weekdays, latestWeights).ofAllDays();
    double[][] likeDays = new Profiles(shapes, weekdays, likeDaysWeights).byWeekday(0, 1);
    double lasting = shapes.persistence(1, usualWeights);
    // Outliers are part of what is used, so their long-run mean goes back in.
    double[] excess = usual(outliers).ofAllDays();
    double passing =
        passing(surprises, level, recent) + OF_LAST_OUTLIERS * outliers.meanOfLast(Hours.IN_DAY);

    double[] broad = smoothed(smoothed(recent));
    double[] forecast = new double[fading.length];
    for (int at = 0; at < forecast.length; at++) {
      int weekday = weekdays[historyDays + at / Hours.IN_DAY];
      int hour = at % Hours.IN_DAY;
      double shape =
          OF_RECENT_SHAPE * broad[hour]
              + OF_LATEST_SHAPE * lasting * latest[hour]
              + OF_LIKE_DAYS_SHAPE * likeDays[weekday][hour];
      forecast[at] =
          Math.max(
              0, mean + level + week[weekday][hour] + excess[hour] + shape + passing * fading[at]);
    }
    return forecast;
  }

  private Profiles usual(Hours hours) {
    return new Profiles(hours, weekdays, usualWeights);
  }

  private Hours without(Hours hours, double[][] week) {
    return hours.minus(day -> week[weekdays[day]]);
  }

  /** The stronger a meter's weekly habits, the less a weekday borrows from its like days. */
  private double[][] usualWeek(Hours hours, double habit) {
    Profiles profiles = usual(hours);
    double[][] week = profiles.byWeekday(1, LIKE_DAYS);
    double[][] own = profiles.byWeekday(1, 0);
    for (int weekday = 0; weekday < week.length; weekday++) {
      for (int hour = 0; hour < Hours.IN_DAY; hour++) {
        week[weekday][hour] += habit * (own[weekday][hour] - week[weekday][hour]);
      }
    }
    return week;
  }

  private Hours outliers(Hours deviations) {
    double[] usual = usual(deviations.distancesFromZero()).ofAllDays();
    double overall = Hours.sum(usual, 0, Hours.IN_DAY) / Hours.IN_DAY;
    return deviations.beyond(
        DoubleStream.of(usual).map(own -> OUTLIER * (own + overall) / 2).toArray());
  }

  /** What the last day and the last hours say of the next ones. */
  private static double passing(Hours surprises, double level, double[] recentShape) {
    Hours rest = surprises.lastDay().minus(new double[] {level});
    return OF_LAST_LEVEL * rest.mean()
        + OF_LAST_HOURS * rest.minus(day -> recentShape).meanOfLast(LAST_HOURS);
  }

  /** For each day, the mean of the days on both sides, with weights that fall away from it. */
  private double[] trend(double[] means) {
    double decay = StrictMath.pow(0.5, 1 / RECENT_HALF_LIFE);
    double[] sums = new double[means.length];
    double[] weights = new double[means.length];
    for (boolean forwards : new boolean[] {true, false}) {
      double sum = 0;
      double weight = 0;
      for (int step = 0; step < means.length; step++) {
        int day = forwards ? step : means.length - 1 - step;
        boolean known = !Double.isNaN(means[day]);
        // A day's own mean is met in both directions, so it counts half in each.
        sums[day] += sum + (known ? means[day] / 2 : 0);
        weights[day] += weight + (known ? 0.5 : 0);
        sum = decay * (sum + (known ? means[day] : 0));
        weight = decay * (weight + (known ? 1 : 0));
      }
    }
    Arrays.setAll(sums, day -> Hours.ratio(sums[day], weights[day]));
    return sums;
  }

  private double recentMean(double[] means) {
    double sum = 0;
    double weight = 0;
    for (int day = 0; day < means.length; day++) {
      if (!Double.isNaN(means[day])) {
        sum += recentWeights[day] * means[day];
        weight += recentWeights[day];
      }
    }
    return Hours.ratio(sum, weight);
  }

  /** Each hour of a day, drawn towards its two neighbours. */
  static double[] smoothed(double[] day) {
    double[] smooth = new double[day.length];
    Arrays.setAll(
        smooth,
        hour ->
            (2 * day[hour]
                    + day[(hour + 1) % day.length]
                    + day[(hour + day.length - 1) % day.length])
                / 4);
    return smooth;
  }
}
