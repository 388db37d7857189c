package io.meterflow.engine.plan;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.Coverage;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.Layer;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One task's share of a run: each meter's values go through the pass, into day totals and groups.
 */
public final class MeterTotalling {
  /** A meter's days are taken in pieces of about so many values. */
  private static final int VALUES_PER_PIECE = 1_000_000;

  /** Keeps a meter's day totals in one zone. */
  public interface KeptDays {
    /** Those of the plan's {@link ZonePlan#keptDays} at least, as earlier runs left them. */
    MeterTotals totals();

    /** Those of frozen days. */
    MeterTotals frozen();

    /** Replaces all that {@link #totals} gave with totals that differ only on some days. */
    void replace(MeterTotals totals, DaySet changed) throws IOException;
  }

  private record Hours(MeterTotals totals, long readings) {}

  private record Due(
      ZonePlan zone, IntArrayList groups, DaySet days, DaySet patched, KeptDays kept) {}

  private final RunPlan plan;
  private final Membership members;
  private final Map<Integer, Coverage> coverage;
  private final CellReader own;
  private final CellReader compared;
  private final Snapshot now;
  private final Snapshot comparedNow;
  private final long heap;
  private final MeterPass pass;
  private final MeterBatches batches;
  private final GroupFold fold;
  private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();
  private final Map<ZoneId, DaySet> covered = new HashMap<>();
  private long readings;

  /** The heap is what one task may use, in bytes. */
  public MeterTotalling(
      RunPlan plan,
      Membership members,
      CellReader own,
      CellReader compared,
      long heap,
      GroupFold.Sink sink) {
    this.plan = plan;
    this.members = members;
    this.own = own;
    this.compared = compared;
    this.heap = heap;
    coverage = new HashMap<>(plan.coverage());
    now = plan.own().snapshot();
    comparedNow = plan.compared().snapshot();
    pass = new MeterPass(plan.asDaiad());
    batches = new MeterBatches(heap);
    fold =
        new GroupFold(
            new GroupFold.Groups() {
              @Override
              public Coverage coverage(int group) {
                return requireNonNull(coverage.get(group));
              }

              @Override
              public Optional<DaySet> daysOf(int group, String serial) {
                DatedMembers dated = plan.dated().get(group);
                return dated == null ? Optional.empty() : dated.daysOf(serial);
              }
            },
            plan.rankingLength(),
            heap,
            sink);
  }

  /**
   * Takes a meter, with its day totals in each zone of the plan.
   *
   * @param heldBytes the size of those totals
   * @param ifUngrouped is run if the meter is in no group, and has values on days that are read or
   *     covered
   */
  public void add(
      Md5 meter, String serial, List<KeptDays> kept, long heldBytes, Runnable ifUngrouped)
      throws IOException, InterruptedException {
    MeterHistory values = new MeterHistory(own, meter, heap);
    MeterHistory actual = new MeterHistory(compared, meter, heap);
    int[] allGroups = members.groupsOf(serial);
    List<Due> dues = new ArrayList<>(1);
    for (int at = 0; at < kept.size(); at++) {
      Due due = due(plan.zones().get(at), meter, allGroups, kept.get(at));
      if (!due.groups.isEmpty() || !due.days.isEmpty() || allGroups.length == 0) {
        dues.add(due);
        values.wantAround(due.days.widenedBy(1));
        if (comparedNow.stamp() != 0) {
          actual.wantAround(due.days.widenedBy(1));
        }
      }
    }
    if (!dues.isEmpty()) {
      batches.add(
          comparedNow.stamp() == 0 ? List.of(values) : List.of(values, actual),
          heldBytes,
          () -> total(serial, dues, values, actual, ifUngrouped));
    }
  }

  private Due due(ZonePlan zone, Md5 meter, int[] allGroups, KeptDays kept) {
    DaySet changed = zone.changed().getOrDefault(meter, new DaySet());
    DaySet days = zone.totalled().or(changed);
    DaySet patched = new DaySet();
    IntArrayList groups = new IntArrayList(allGroups.length);
    for (int group : allGroups) {
      GroupWork work = zone.work().get(group);
      if (work != null) {
        groups.add(group);
        days.addAll(work.folded());
        patched.addAll(changed.and(work.patched()));
      }
    }
    return new Due(
        zone, groups, days.and(zone.known()).without(zone.frozen().all()), patched, kept);
  }

  private void total(
      String serial, List<Due> dues, MeterHistory values, MeterHistory actual, Runnable ifUngrouped)
      throws IOException, InterruptedException {
    List<Hours> after = new ArrayList<>(1);
    List<Hours> before = new ArrayList<>(1);
    for (Due due : dues) {
      Version base = due.zone.base();
      after.add(hours(due.zone.zone(), due.days, values, now, actual, comparedNow));
      before.add(
          due.patched.isEmpty()
              ? new Hours(MeterTotals.NONE, 0)
              : hours(
                  due.zone.zone(),
                  due.patched,
                  values,
                  now.asOf(base.own()),
                  actual,
                  comparedNow.asOf(base.compared())));
    }
    long read = 0;
    boolean unused = false;
    for (int at = 0; at < dues.size(); at++) {
      ZonePlan zone = dues.get(at).zone;
      MeterTotals days =
          keepAndFold(serial, dues.get(at), before.get(at).totals, after.get(at).totals);
      read = Math.max(read, after.get(at).readings);
      unused |=
          members.groupsOf(serial).length == 0
              && (read > 0
                  || !days.on(covered.computeIfAbsent(zone.zone(), any -> zone.covered()))
                      .isEmpty());
    }
    readings += read;
    if (unused) {
      ifUngrouped.run();
    }
    fold.flushIfFull();
  }

  /** Returns the meter's day totals. */
  private MeterTotals keepAndFold(String serial, Due due, MeterTotals before, MeterTotals hours)
      throws IOException {
    ZonePlan zone = due.zone;
    MeterTotals days = due.kept.totals();
    if (!due.days.isEmpty()) {
      days = days.on(DaySet.always().without(due.days)).plus(hours.rollUp(Granularity.DAY));
      due.kept.replace(days, due.days);
    }
    days =
        days.on(zone.known().without(zone.frozen().all()))
            .plus(due.kept.frozen().on(zone.frozen().totalled()));
    fold.add(plan.dataset(), serial, hours, days, due.groups.toIntArray());
    for (int group : due.patched.isEmpty() ? IntList.of() : due.groups) {
      DaySet patched = requireNonNull(zone.work().get(group)).patched().and(due.patched);
      fold.change(plan.dataset(), serial, group, before.on(patched), hours.on(patched));
    }
    return days;
  }

  private Hours hours(
      ZoneId zone,
      DaySet days,
      MeterHistory values,
      Snapshot asOf,
      MeterHistory actual,
      Snapshot actualAsOf) {
    ZoneClock clock = clocks.computeIfAbsent(zone, ZoneClock::new);
    MeterTotals hours = MeterTotals.NONE;
    long count = 0;
    for (DayRange piece : pieces(days, values)) {
      Span span = Span.of(piece, zone);
      Series series = values.consumption(span, asOf, pass);
      Series other = actualAsOf.stamp() == 0 ? null : actual.consumption(span, actualAsOf, pass);
      hours = hours.plus(MeterPass.hours(series, other, clock).on(DaySet.of(piece)));
      count += series.size();
    }
    return new Hours(hours, count);
  }

  private static List<DayRange> pieces(DaySet days, MeterHistory history) {
    List<DayRange> pieces = new ArrayList<>(1);
    days.forEachRange(
        (first, last) -> {
          int start = first;
          long values = 0;
          for (Map.Entry<Integer, List<Layer>> day : history.layers(first, last).entrySet()) {
            if (values > VALUES_PER_PIECE) {
              pieces.add(DayRange.of(start, day.getKey() - 1));
              start = day.getKey();
              values = 0;
            }
            for (Layer layer : day.getValue()) {
              values += layer.head().size();
            }
          }
          pieces.add(DayRange.of(start, last));
        });
    return pieces;
  }

  /** Returns the number of readings on the days that were read. */
  public long finish() throws IOException, InterruptedException {
    batches.finish();
    fold.flush();
    return readings;
  }
}
