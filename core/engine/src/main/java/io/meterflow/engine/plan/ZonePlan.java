package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * What a run does in one zone.
 *
 * @param base the version that patched rows and the day totals stand on
 * @param horizon the last day on which a silence is estimated
 * @param known the days that can have, or have had, any totals, and those that are due all the same
 * @param totalled the days whose totals it works out for every meter
 * @param changed the other days whose totals it works out, by meter
 * @param stale the days whose totals are left for a later run
 * @param work by the number of each group that has any
 */
public record ZonePlan(
    ZoneId zone,
    Version base,
    int horizon,
    DaySet known,
    FrozenDays frozen,
    DaySet totalled,
    Map<Md5, DaySet> changed,
    DaySet stale,
    SortedMap<Integer, GroupWork> work) {
  /** The days whose totals the buckets of some days need. A week can reach into another year. */
  public static DaySet needed(DaySet covered) {
    return covered.widenedTo(Granularity.YEAR).addAll(covered.widenedTo(Granularity.WEEK));
  }

  /** The days of which it writes any group's rows. */
  public DaySet covered() {
    return work.values().stream()
        .distinct()
        .map(GroupWork::covered)
        .reduce(new DaySet(), DaySet::addAll);
  }

  /** The days on which it reads any meter's values. */
  public DaySet read() {
    DaySet days = covered().addAll(totalled);
    changed.values().forEach(days::addAll);
    return days.and(known).without(frozen.all());
  }

  /** The days whose kept totals it uses or replaces. */
  public DaySet keptDays() {
    return needed(covered()).addAll(read()).and(known);
  }

  public boolean isIdle() {
    return work.isEmpty() && totalled.isEmpty() && changed.isEmpty();
  }

  /** A plan that only folds some groups' hours. */
  ZonePlan folding(SortedMap<Integer, GroupWork> others) {
    return new ZonePlan(zone, base, horizon, known, frozen, new DaySet(), Map.of(), stale, others);
  }

  void pack(Packer out) {
    frozen.pack(Packing.pack(known, base.pack(out.text(zone.getId())).signed(horizon)));
    Packing.pack(totalled, out)
        .list(
            changed.entrySet(),
            (meter, packer) -> Packing.pack(meter.getValue(), meter.getKey().pack(packer)));
    Packing.pack(stale, out)
        .list(
            work.entrySet(),
            (group, packer) ->
                Packing.pack(
                    group.getValue().patched(),
                    Packing.pack(group.getValue().folded(), packer.count(group.getKey()))));
  }

  static ZonePlan unpack(Unpacker in) {
    return new ZonePlan(
        ZoneId.of(in.text()),
        Version.unpack(in),
        (int) in.signed(),
        Packing.days(in),
        FrozenDays.unpack(in),
        Packing.days(in),
        fill(new HashMap<>(), in, () -> Map.entry(Md5.unpack(in), Packing.days(in))),
        Packing.days(in),
        fill(
            new TreeMap<>(),
            in,
            () -> Map.entry(in.smallCount(), new GroupWork(Packing.days(in), Packing.days(in)))));
  }

  static <K, V, M extends Map<K, V>> M fill(M map, Unpacker in, Supplier<Map.Entry<K, V>> next) {
    in.list(same -> next.get()).forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }
}
