package io.meterflow.forecast.model;

import io.meterflow.meters.ForecastError;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A group's sums over the hours of some past weeks: what its members used, what was forecast from
 * each week's eve, and what they had used a week before. A member counts only in the hours that it
 * measured and had a forecast for.
 */
public final class Backtest {
  public static final int WEEK_DAYS = 7;
  private static final int WEEK = WEEK_DAYS * Hours.IN_DAY;

  private final double[] members;
  private final double[] actual;
  private final double[] forecast;
  private final double[] weekBefore;

  public Backtest(int weeks) {
    members = new double[weeks * WEEK];
    actual = new double[members.length];
    forecast = new double[members.length];
    weekBefore = new double[members.length];
  }

  /** Enters one week of a single member, whose measured hours are those of all the weeks. */
  public void enter(int week, Hours history, double[] predicted, Hours measured) {
    for (int hour = 0, at = week * WEEK; hour < WEEK; hour++, at++) {
      if (!Double.isNaN(measured.get(at))) {
        members[at] = 1;
        actual[at] = measured.get(at);
        forecast[at] = predicted[hour];
        weekBefore[at] = lastSeen(history, hour);
      }
    }
  }

  /** Where the week before has a hole, the one before it stands in, and at last the mean. */
  private static double lastSeen(Hours history, int hour) {
    for (int at = history.size() - WEEK + hour; at >= 0; at -= WEEK) {
      if (!Double.isNaN(history.get(at))) {
        return history.get(at);
      }
    }
    return history.mean();
  }

  /** Two backtests merge by adding these, element by element. */
  public List<double[]> sums() {
    return List.of(members, actual, forecast, weekBefore);
  }

  /** Adds a member that belonged on some of the days, which are counted from 0. */
  public void add(Backtest member, IntPredicate belongs) {
    for (int day = 0; day < members.length / Hours.IN_DAY; day++) {
      for (int at = day * Hours.IN_DAY, end = belongs.test(day) ? at + Hours.IN_DAY : at;
          at < end;
          at++) {
        members[at] += member.members[at];
        actual[at] += member.actual[at];
        forecast[at] += member.forecast[at];
        weekBefore[at] += member.weekBefore[at];
      }
    }
  }

  /** The number of hours in which any member was compared. */
  public int hours() {
    return (int) DoubleStream.of(members).filter(count -> count > 0).count();
  }

  /** Its absolute error is that of the hourly sums. */
  public ForecastError ofForecast() {
    return errorOf(forecast);
  }

  public ForecastError ofWeekBefore() {
    return errorOf(weekBefore);
  }

  private ForecastError errorOf(double[] guess) {
    return new ForecastError(
        DoubleStream.of(actual).sum(),
        DoubleStream.of(guess).sum(),
        IntStream.range(0, guess.length).mapToDouble(at -> Math.abs(guess[at] - actual[at])).sum());
  }
}
