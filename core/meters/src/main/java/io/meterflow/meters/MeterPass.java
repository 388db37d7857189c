package io.meterflow.meters;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a meter's values as they were delivered into its consumption, and that into hour totals.
 * Files and tables both go through it, so they cannot disagree. Not thread-safe.
 */
public final class MeterPass {
  private final Registers registers = new Registers();
  private final boolean singlePrecision;

  /** DAIAD's job adds up differences that are float32. */
  public MeterPass(boolean singlePrecision) {
    this.singlePrecision = singlePrecision;
  }

  /** Applies the rules to a series, in place. {@link Reach} says how much of it they need. */
  public Series apply(Series series, Registers.Listener listener) {
    double factor = series.scales().get(0).factor();
    if (series.scales().stream().anyMatch(scale -> scale.factor() != factor)) {
      series.applyScales();
    }
    registers.derive(series, listener);
    series.applyScales();
    for (int index = 0; singlePrecision && index < series.size(); index++) {
      series.setDifference(index, (float) series.difference(index) + 0f);
    }
    return series;
  }

  /** Applies the rules to each import channel, in place, and gives their sum. */
  public Series consumption(List<Series> channels) {
    return sum(
        channels.stream()
            .filter(series -> series.channel().direction() == Channel.Direction.IMPORT)
            .map(series -> apply(series, (reading, event) -> {}))
            .toList());
  }

  private static Series sum(List<Series> channels) {
    if (channels.size() == 1) {
      return channels.get(0);
    }
    SortedMap<Long, Double> byTime = new TreeMap<>();
    for (Series series : channels) {
      for (int index = 0; index < series.size(); index++) {
        if (!Double.isNaN(series.difference(index))) {
          byTime.merge(series.time(index), series.difference(index), Double::sum);
        }
      }
    }
    Series sum = new Series(byTime.size());
    byTime.forEach((time, difference) -> sum.add(time, Double.NaN, Decimals.tidy(difference)));
    return sum;
  }

  /**
   * Every measure of a meter's local hours.
   *
   * @param actual for forecasts, the consumption that they are compared with
   */
  public static MeterTotals hours(Series consumption, @Nullable Series actual, ZoneClock clock) {
    BucketTotals hours = BucketTotals.hoursOf(consumption, clock);
    MeterTotals totals = MeterTotals.of(Measure.TOTAL, hours);
    return actual == null
        ? totals
        : totals.plus(ForecastError.between(BucketTotals.hoursOf(actual, clock), hours));
  }
}
