package io.meterflow.forecast.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The forecasts and histories of a group's members, added up. */
public final class Outlook {
  private static final int HISTORY = Forecaster.HISTORY_DAYS * Hours.IN_DAY;

  private final double[] forecast;

  /** The sum of the members that are known in each past hour. */
  private final double[] past = new double[HISTORY];

  /** What those members use in a mean hour, and last of all what all of them use. */
  private final double[] usual = new double[HISTORY + 1];

  public Outlook(int days) {
    forecast = new double[days * Hours.IN_DAY];
  }

  /** One member's. Its forecast is NaN in hours in which it has none. */
  public static Outlook of(Hours history, double[] forecast) {
    Outlook own = new Outlook(forecast.length / Hours.IN_DAY);
    Arrays.setAll(own.forecast, at -> Double.isNaN(forecast[at]) ? 0 : forecast[at]);
    System.arraycopy(history.values, 0, own.past, 0, HISTORY);
    double mean = Math.max(Double.MIN_NORMAL, history.mean());
    for (int at = 0; at < HISTORY; at++) {
      own.usual[at] = mean * history.known[at];
    }
    own.usual[HISTORY] = mean;
    return own;
  }

  /** Two outlooks merge by adding these, element by element. */
  public List<double[]> sums() {
    return List.of(forecast, past, usual);
  }

  /** Adds a member that belongs on some of the days, which are counted from 0. */
  public void add(Outlook member, IntPredicate belongs) {
    for (int day = 0; day < forecast.length / Hours.IN_DAY; day++) {
      if (belongs.test(day)) {
        add(member.forecast, forecast, day * Hours.IN_DAY, (day + 1) * Hours.IN_DAY);
      }
    }
    add(member.past, past, 0, past.length);
    add(member.usual, usual, 0, usual.length);
  }

  private static void add(double[] terms, double[] sums, int from, int to) {
    for (int at = from; at < to; at++) {
      sums[at] += terms[at];
    }
  }

  public double forecast(int hour) {
    return forecast[hour];
  }

  /** The group's past, scaled up for the members with holes. It needs half of the usual use. */
  public Hours history() {
    double[] whole = new double[HISTORY];
    Arrays.setAll(
        whole,
        at ->
            2 * usual[at] < usual[HISTORY] ? Double.NaN : past[at] * (usual[HISTORY] / usual[at]));
    return Hours.of(whole);
  }
}
