package io.meterflow.usage;

import io.meterflow.fleet.PointTask;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Span;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import io.meterflow.usage.billing.BillingCalendar;
import io.meterflow.usage.billing.Cycles;
import io.meterflow.usage.billing.DialReads;
import io.meterflow.usage.billing.Figures;
import io.meterflow.usage.billing.PointUsage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Works out each point's periods, and adds its load to those of its groups. */
public final class UsageTask implements PointTask {
  /** Hadoop makes it in each task. */
  public static final class Opener implements PointTask.Factory {
    @Override
    public PointTask open(TaskAttemptContext task, Surroundings fleet) {
      return new UsageTask(task, fleet.zone(), fleet.horizon());
    }
  }

  private final UsagePlan plan;
  private final BillingCalendar calendar;
  private final int horizon;
  private final Set<String> bulkMeters;
  private final UsageRows.Sender rows;
  private final @Nullable GroupLoads groups;

  private UsageTask(TaskAttemptContext task, ZoneId zone, int horizon) {
    plan = UsagePlan.CACHED.load(task.getConfiguration());
    calendar = plan.calendar(zone);
    this.horizon = horizon;
    bulkMeters = DatedMembers.bulkMeters(plan.dated().values());
    rows = new UsageRows.Sender(task, horizon);
    groups = plan.hasGroups() ? new GroupLoads(plan, calendar, task) : null;
  }

  /** Those of the run, and the earlier ones of a listed period that ends in it. */
  private DaySet wantedDays(String point) {
    DaySet days =
        plan.periods().isEmpty() || groups != null ? DaySet.of(plan.days()) : new DaySet();
    if (plan.periods().isPresent()) {
      plan.listedPeriods(point).forEach(period -> days.addAll(DaySet.of(period)));
    }
    return days;
  }

  @Override
  public Span span(String point) {
    DaySet days = wantedDays(point);
    if (days.isEmpty()) {
      return new Span(0, 0);
    }
    // A meter's window is chosen from all of its steps in a cycle.
    Cycles cycles = calendar.cycles();
    return calendar.span(
        cycles.firstDay(cycles.holding(days.first())), cycles.lastDay(cycles.holding(days.last())));
  }

  @Override
  public void accept(String point, Passes passes) {
    MeterPass pass = passes.settled();
    DaySet booked =
        PointUsage.days(pass, calendar, pass.rules().spreads() ? horizon : DaySet.FIRST);
    DaySet setAside = daysSetAside(pass);
    DaySet days = wantedDays(point).and(booked.addAll(setAside));
    if (days.isEmpty()) {
      return;
    }
    PointUsage usage = new PointUsage(pass, calendar, days.first(), days.last(), horizon);
    if (groups != null) {
      groups.add(point, usage);
    }
    if (bulkMeters.contains(point) && groups != null && !groups.isCustomer(point)) {
      return;
    }
    List<UsageRows.Period> periods = new ArrayList<>();
    for (DayRange whole :
        plan.periods().isPresent() ? plan.listedPeriods(point) : cyclesOf(usage)) {
      for (DayRange period : plan.byUser(point, whole)) {
        int first = period.firstBucket(Granularity.DAY);
        int last = period.lastBucket(Granularity.DAY);
        List<Figures> figures = usage.figures(first, last);
        if (!figures.get(0).isEmpty() || !DaySet.of(period).and(setAside).isEmpty()) {
          periods.add(
              UsageRows.Period.of(
                  period,
                  figures,
                  DialReads.of(pass, calendar, horizon, calendar.span(first, last))));
        }
      }
    }
    rows.send(point, booked.first(), periods);
  }

  /** A meter with nothing but wrong values must show as a row with no total. */
  private DaySet daysSetAside(MeterPass pass) {
    DaySet days = new DaySet();
    for (Line line : pass.lines()) {
      for (Validated.Note note : line.values().notes()) {
        if (note.finding() != Finding.NOT_FITTED && note.finding() != Finding.WRONG_DATE) {
          int day =
              calendar.clock().dayOf(Horizon.timeOf(note.time(), line.series().hasRegister(0)));
          days.add(day, day);
        }
      }
    }
    return days;
  }

  private List<DayRange> cyclesOf(PointUsage usage) {
    return usage.cycles().stream()
        .map(cycle -> calendar.cycles().within(cycle.number(), plan.days()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (groups) {
      rows.close();
    }
  }
}
