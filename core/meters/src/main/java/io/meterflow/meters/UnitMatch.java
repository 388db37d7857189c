package io.meterflow.meters;

import java.util.stream.IntStream;

/** Whether a meter's values with no unit can be in the unit that its other values state. */
public enum UnitMatch {
  /** The meter does not show consumption both with and without a unit. */
  UNKNOWN,
  ALIKE,
  FAR_APART;

  /** Wh and kWh, or L and m3, differ by 1,000. Seasons and habits change far less than this. */
  private static final double MOST_RATIO = 100;

  /** Compares the usual rates of consumption, so the values may cover different lengths of time. */
  public static UnitMatch of(Series series) {
    if (series.scales().size() < 2) {
      return UNKNOWN;
    }
    double ratio = medianRate(series, true) / medianRate(series, false);
    if (Double.isNaN(ratio)) {
      return UNKNOWN;
    }
    return Math.max(ratio, 1 / ratio) > MOST_RATIO ? FAR_APART : ALIKE;
  }

  /** NaN if those values show no consumption. */
  private static double medianRate(Series series, boolean unitless) {
    double[] rates =
        IntStream.range(0, series.size())
            .filter(at -> series.scale(at).unit().isEmpty() == unitless)
            .mapToDouble(at -> rate(series, at))
            .filter(rate -> rate > 0)
            .sorted()
            .toArray();
    return rates.length == 0 ? Double.NaN : rates[rates.length / 2];
  }

  private static double rate(Series series, int at) {
    Scale scale = series.scale(at);
    if (series.period(at) != 0 && !series.hasRegister(at)) {
      return scale.apply(series.difference(at)) / Math.abs(series.period(at));
    }
    if (at == 0 || !scale.unit().equals(series.scale(at - 1).unit())) {
      return Double.NaN;
    }
    double used =
        series.hasRegister(at)
            ? series.register(at) - series.register(at - 1)
            : series.difference(at);
    return scale.apply(used) / (series.time(at) - series.time(at - 1));
  }
}
