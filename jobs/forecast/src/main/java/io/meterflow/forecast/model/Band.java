package io.meterflow.forecast.model;

import io.meterflow.meters.spreading.Holidays;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * How far real hours fall from a forecast. It is judged by forecasting the last weeks of the
 * history from the days before them, and holds about nine hours in ten.
 *
 * @param scales the size of the errors in each hour of the first day
 * @param growth by what share of that they grow with each day ahead
 * @param below the lower end, in those scales
 */
public record Band(List<Double> scales, double growth, double below, double above) {
  private static final int TRIALS = 14;
  private static final int DAYS_BETWEEN_TRIALS = 3;
  private static final int TRIAL_DAYS = 7;
  private static final int FEWEST_ERRORS = 24;
  private static final double TAIL = 0.075;
  private static final double LEAST_GROWTH = 0.02;
  private static final double MOST_GROWTH = 0.3;

  /** A week's errors go together, so few trials show too little of what can happen. */
  private static final double UNSEEN_TRIALS = 4;

  /** Judges the bands of histories that all end before one day. */
  public static final class Judge {
    private final SortedMap<Integer, Forecaster> byHistoryDays = new TreeMap<>();

    public Judge(int firstDay, Holidays holidays) {
      for (int trial = 0; trial < TRIALS; trial++) {
        int ago = 1 + trial * DAYS_BETWEEN_TRIALS;
        int days = Forecaster.HISTORY_DAYS - ago;
        byHistoryDays.put(
            days, new Forecaster(days, firstDay - ago, Math.min(ago, TRIAL_DAYS), holidays));
      }
    }

    /** Empty for a history that is too short to tell. */
    public Optional<Band> of(Hours history) {
      DoubleArrayList errors = new DoubleArrayList();
      IntArrayList leads = new IntArrayList();
      int trials = 0;
      for (Map.Entry<Integer, Forecaster> trial : byHistoryDays.entrySet()) {
        Hours earlier = history.between(0, trial.getKey());
        if (Obstacle.in(earlier).isEmpty()) {
          trials++;
          double[] forecast = trial.getValue().forecast(earlier);
          for (int at = 0; at < forecast.length; at++) {
            double actual = history.get(earlier.size() + at);
            if (!Double.isNaN(actual)) {
              errors.add(actual - forecast[at]);
              leads.add(at);
            }
          }
        }
      }
      return errors.size() < FEWEST_ERRORS
          ? Optional.empty()
          : Optional.of(
              around(errors.toDoubleArray(), leads.toIntArray(), 1 + UNSEEN_TRIALS / trials));
    }
  }

  /** Each error has its lead: the hours from the start of its trial. */
  private static Band around(double[] errors, int[] leads, double widening) {
    double[] byDay = meanSizes(errors, TRIAL_DAYS, at -> leads[at] / Hours.IN_DAY);
    double early = byDay[0] + byDay[1];
    double late = byDay[TRIAL_DAYS - 2] + byDay[TRIAL_DAYS - 1];
    double growth =
        Math.max(
            LEAST_GROWTH, Math.min(MOST_GROWTH, (Hours.ratio(late, early) - 1) / (TRIAL_DAYS - 2)));
    Arrays.setAll(errors, at -> errors[at] / grown(growth, leads[at]));
    double[] scales =
        Forecaster.smoothed(meanSizes(errors, Hours.IN_DAY, at -> leads[at] % Hours.IN_DAY));
    Arrays.setAll(
        errors, at -> widening * Hours.ratio(errors[at], scales[leads[at] % Hours.IN_DAY]));
    Arrays.sort(errors);
    int tail = (int) (TAIL * errors.length);
    return new Band(
        DoubleStream.of(scales).boxed().toList(),
        growth,
        Math.min(0, errors[tail]),
        Math.max(0, errors[errors.length - 1 - tail]));
  }

  /** Each class also gets one error of the mean size, so that none has a size of 0 by chance. */
  private static double[] meanSizes(double[] errors, int classes, IntUnaryOperator classOf) {
    double[] sums = new double[classes];
    double[] counts = new double[classes];
    for (int at = 0; at < errors.length; at++) {
      sums[classOf.applyAsInt(at)] += Math.abs(errors[at]);
      counts[classOf.applyAsInt(at)]++;
    }
    double mean = Hours.sum(sums, 0, classes) / errors.length;
    Arrays.setAll(sums, at -> (sums[at] + mean) / (counts[at] + 1));
    return sums;
  }

  private static double grown(double growth, int lead) {
    return 1 + growth * Math.floorDiv(lead, Hours.IN_DAY);
  }

  /** The lower end around the forecast of an hour, which is counted from the first. */
  public double low(int hour, double forecast) {
    return Math.max(0, forecast + below * scale(hour));
  }

  public double high(int hour, double forecast) {
    return forecast + above * scale(hour);
  }

  private double scale(int hour) {
    return scales.get(hour % Hours.IN_DAY) * grown(growth, hour);
  }
}
