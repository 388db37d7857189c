package io.meterflow.engine.plan;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.Coverage;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.engine.plan.PointTotals.Histories;
import io.meterflow.engine.plan.PointTotals.Totals;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.MemberTotals;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.points.Installations;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One task's share of a run: each meter's values go through the pass, into day totals and groups.
 */
public final class MeterTotalling {

  /** Keeps a meter's day totals in one zone. */
  public interface KeptDays {
    /** Those of the plan's {@link ZonePlan#keptDays} at least, as earlier runs left them. */
    MeterTotals totals();

    /** Those of frozen days. */
    MeterTotals frozen();

    /** Replaces all that {@link #totals} gave with totals that differ only on some days. */
    void replace(MeterTotals totals, DaySet changed) throws IOException;
  }

  /** The histories of the meters that one point has under any of the run's meters files. */
  private final class Meters {
    final Md5 digest;
    final String point;
    final Map<String, MeterHistory> values = new HashMap<>(2);
    final Map<String, MeterHistory> actual = new HashMap<>(2);

    Meters(Md5 digest, String point) {
      this.digest = digest;
      this.point = point;
    }

    Histories at(long stamp, long comparedStamp) {
      Stores stores =
          versions.computeIfAbsent(
              List.of(stamp, comparedStamp), any -> storesAt(stamp, comparedStamp));
      return new Histories(
          new PointHistory(point, stores.file, serial -> history(values, own, serial)),
          stores.snapshot,
          new PointHistory(point, stores.comparedFile, serial -> history(actual, compared, serial)),
          stores.comparedSnapshot);
    }

    /** A meter whose serial the store has lost has only its digest. */
    private MeterHistory history(
        Map<String, MeterHistory> known, CellReader reader, String serial) {
      return known.computeIfAbsent(
          serial,
          any -> new MeterHistory(reader, serial.equals(point) ? digest : Md5.of(serial), heap));
    }
  }

  private record Stores(
      Snapshot snapshot,
      Installations file,
      Snapshot comparedSnapshot,
      Installations comparedFile) {}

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

  private final MeterBatches batches;
  private final GroupFold fold;
  private final PointTotals totals;
  private final Map<Integer, Md5> keys = new HashMap<>();
  private final Map<ZoneId, DaySet> covered = new HashMap<>();
  private final Map<List<Long>, Stores> versions = new HashMap<>();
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

    batches = new MeterBatches(heap);
    totals = new PointTotals(plan.dataset(), plan.rules());
    fold =
        new GroupFold(
            new GroupFold.Groups(
                members.groups(), group -> requireNonNull(coverage.get(group)), plan.dated()),
            plan.rankingLength(),
            heap,
            sink);
  }

  /**
   * Takes a point, with its day totals in each zone of the plan.
   *
   * @param heldBytes the size of those totals
   * @param ifUngrouped is run if the meter is in no group, and has values on days that are read or
   *     covered
   */
  public void add(
      Md5 meter, String serial, List<KeptDays> kept, long heldBytes, Runnable ifUngrouped)
      throws IOException, InterruptedException {
    int[] allGroups = members.groupsOf(serial);
    Meters meters = new Meters(meter, serial);
    Histories latest = meters.at(now.stamp(), comparedNow.stamp());
    List<Due> dues = new ArrayList<>(1);
    List<Histories> bases = new ArrayList<>(1);
    DaySet wanted = new DaySet();
    for (int at = 0; at < kept.size(); at++) {
      Due due = due(plan.zones().get(at), meter, allGroups, kept.get(at));
      if (!due.groups.isEmpty() || !due.days.isEmpty() || allGroups.length == 0) {
        dues.add(due);
        Version base = due.zone.base();
        bases.add(due.patched.isEmpty() ? latest : meters.at(base.own(), base.compared()));
        wanted.addAll(due.days.widenedBy(1));
      }
    }
    if (!dues.isEmpty()) {
      List<MeterHistory> histories = new ArrayList<>(meters.values.values());
      if (comparedNow.stamp() != 0) {
        histories.addAll(meters.actual.values());
      }
      histories.forEach(history -> history.wantAround(wanted));
      batches.add(histories, heldBytes, () -> total(serial, dues, latest, bases, ifUngrouped));
    }
  }

  private Stores storesAt(long stamp, long comparedStamp) {
    return new Stores(
        now.asOf(stamp),
        plan.meters().own(plan.own(), stamp),
        comparedNow.asOf(comparedStamp),
        plan.meters().compared(plan.compared(), comparedStamp));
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
    // An erasure drops a point's day totals, and no plan knows of that.
    DaySet erased = own.removals().erasedDays(meter);
    days.addAll(erased.isEmpty() ? erased : zone.keptDays());
    return new Due(
        zone,
        groups,
        days.and(zone.known()).without(zone.frozen().all()).without(erased),
        patched.without(erased),
        kept);
  }

  private void total(
      String serial, List<Due> dues, Histories latest, List<Histories> bases, Runnable ifUngrouped)
      throws IOException, InterruptedException {
    List<Totals> after = new ArrayList<>(1);
    List<Totals> before = new ArrayList<>(1);
    for (int at = 0; at < dues.size(); at++) {
      ZonePlan zone = dues.get(at).zone;
      after.add(totals.of(zone.zone(), dues.get(at).days, latest, zone.horizon()));
      before.add(
          totals.of(zone.zone(), dues.get(at).patched, bases.get(at), zone.base().horizon()));
    }
    long read = 0;
    boolean unused = false;
    for (int at = 0; at < dues.size(); at++) {
      ZonePlan zone = dues.get(at).zone;
      MeterTotals days =
          keepAndFold(serial, dues.get(at), before.get(at).totals(), after.get(at).totals());
      read = Math.max(read, after.get(at).readings());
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
  private MeterTotals keepAndFold(String serial, Due due, HoursAndDays before, HoursAndDays fresh)
      throws IOException {
    ZonePlan zone = due.zone;
    MeterTotals days = due.kept.totals();
    if (!due.days.isEmpty()) {
      days = days.on(DaySet.always().without(due.days)).plus(fresh.days());
      due.kept.replace(days, due.days);
    }
    days =
        days.on(zone.known().without(zone.frozen().all()))
            .plus(due.kept.frozen().on(zone.frozen().totalled()));
    fold.add(
        plan.dataset(), serial, new HoursAndDays(fresh.hours(), days), due.groups.toIntArray());
    for (int group : due.patched.isEmpty() ? IntList.of() : due.groups) {
      DaySet patched = requireNonNull(zone.work().get(group)).patched().and(due.patched);
      fold.change(plan.dataset(), serial, group, before.on(patched), fresh.on(patched));
    }
    return days;
  }

  /** Adds what an erased point has left. */
  public void add(NamelessPart part) throws IOException, InterruptedException {
    for (ZonePlan zone : plan.zones()) {
      for (int group : zone.zone().equals(part.zone()) ? zone.work().keySet() : Set.<Integer>of()) {
        Timeline<MemberRole> roles =
            part.roles()
                .get(
                    keys.computeIfAbsent(
                        group, number -> Roster.keyOf(members.groups().get(number))));
        if (roles != null) {
          fold.addNameless(plan.dataset(), MemberTotals.NAMELESS, group, roles, part.whole());
          fold.addNameless(
              plan.dataset(), MemberTotals.CORRECTION, group, roles, part.corrections());
        }
      }
    }
  }

  /** Returns the number of readings on the days that were read. */
  public long finish() throws IOException, InterruptedException {
    batches.finish();
    fold.flush();
    return readings;
  }
}
