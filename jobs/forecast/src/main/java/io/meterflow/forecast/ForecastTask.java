package io.meterflow.forecast;

import io.meterflow.fleet.PointTask;
import io.meterflow.forecast.model.Backtest;
import io.meterflow.forecast.model.Forecaster;
import io.meterflow.forecast.model.HourlyUse;
import io.meterflow.forecast.model.Hours;
import io.meterflow.forecast.model.Obstacle;
import io.meterflow.forecast.model.Outlook;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.points.Installations;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Forecasts each point, and adds it to its groups. */
public final class ForecastTask implements PointTask {
  /** Validation sees so many days more than the forecaster, whose first then has neighbours. */
  private static final int MARGIN_DAYS = 7;

  /** Hadoop makes it in each task. */
  public static final class Opener implements PointTask.Factory {
    @Override
    public PointTask open(TaskAttemptContext task, Surroundings fleet)
        throws IOException, InterruptedException {
      ForecastPlan plan = ForecastPlan.CACHED.load(task.getConfiguration());
      int first =
          plan.firstDay().isPresent() ? plan.firstDay().getAsInt() : fleet.lastWholeDay() + 1;
      return new ForecastTask(task, plan, first, fleet);
    }
  }

  private final ForecastPlan plan;
  private final int firstDay;
  private final int firstTestDay;
  private final ZoneClock clock;
  private final Installations meters;
  private final List<ForecastPlan.Stretch> stretches;
  private final Map<Integer, Forecaster> byFirstDay = new HashMap<>();
  private final MeterForecasts.Sender rows;
  private final GroupSums groups;

  private ForecastTask(
      TaskAttemptContext task, ForecastPlan plan, int firstDay, Surroundings fleet) {
    this.plan = plan;
    this.firstDay = firstDay;
    firstTestDay = firstDay - Backtest.WEEK_DAYS * plan.backtestWeeks();
    clock = new ZoneClock(fleet.zone());
    meters = fleet.meters();
    stretches = plan.stretches(firstDay, fleet.zone());
    rows = new MeterForecasts.Sender(task, firstDay);
    groups = new GroupSums(plan, task);
  }

  /** The readings that lead up to a day, from some days before another. */
  private Span leadingUp(int earliest, int day) {
    return new Span(
        clock.startOf(earliest - Forecaster.HISTORY_DAYS - MARGIN_DAYS), clock.startOf(day));
  }

  @Override
  public Span span(String point) {
    return leadingUp(firstTestDay, firstDay);
  }

  /** Validation looks ahead, so later readings are taken away before it, and not after. */
  private Hours historyBefore(int day, Passes passes) {
    return HourlyUse.of(
        passes.within(leadingUp(day, day)),
        clock,
        day - Forecaster.HISTORY_DAYS,
        Forecaster.HISTORY_DAYS);
  }

  private double[] forecast(Hours history, int first, int days) {
    return byFirstDay
        .computeIfAbsent(
            first, day -> new Forecaster(Forecaster.HISTORY_DAYS, day, days, plan.holidays()))
        .forecast(history);
  }

  @Override
  public void accept(String point, Passes passes) {
    Hours history = historyBefore(firstDay, passes);
    Span ahead = new Span(clock.startOf(firstDay), clock.startOf(firstDay + plan.days()));
    long fitted = meters.fittedSeconds(point, ahead);
    Optional<Obstacle> obstacle =
        fitted == 0 ? Optional.of(Obstacle.REMOVED) : Obstacle.in(history);
    if (obstacle.isPresent()) {
      rows.send(point, obstacle.get());
    } else {
      double[] forecast = forecast(history, firstDay, plan.days());
      for (int at = 0; at < stretches.size() && fitted != ahead.seconds(); at++) {
        if (meters.fittedSeconds(point, stretches.get(at).span()) == 0) {
          forecast[stretches.get(at).hour()] = Double.NaN;
        }
      }
      groups.add(point, Outlook.of(history, rows.send(point, forecast)), firstDay);
    }
    if (plan.backtestWeeks() > 0) {
      groups.add(point, backtest(point, passes), firstTestDay);
    }
  }

  private Backtest backtest(String point, Passes passes) {
    Backtest own = new Backtest(plan.backtestWeeks());
    Hours measured =
        HourlyUse.measured(
            passes.within(span(point)), clock, firstTestDay, firstDay - firstTestDay);
    for (int week = 0, day = firstTestDay; day < firstDay; week++, day += Backtest.WEEK_DAYS) {
      Hours history = historyBefore(day, passes);
      if (Obstacle.in(history).isEmpty()) {
        own.enter(week, history, forecast(history, day, Backtest.WEEK_DAYS), measured);
      }
    }
    return own;
  }

  @Override
  public void close() throws IOException {
    try (groups) {
      rows.close();
    }
  }
}
