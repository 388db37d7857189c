package io.meterflow.engine.plan;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DaySet;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Works out what a run must do in one zone. It reads and writes nothing. docs/tables.md has the
 * table of what it decides.
 */
public final class Planner {
  /** A day on which one in so many members has changed is quicker to fold than to patch. */
  private static final int FOLD_FROM_ONE_IN = 4;

  /** A frozen day counts as delivered again if one in so many members has new values on it. */
  private static final int THAW_FROM_ONE_IN = 2;

  /**
   * The groups of the zone.
   *
   * @param states by the number of each group
   * @param meters the number of meters that are in any of them
   * @param groupsOf the numbers of a meter's groups, in any zone, past or present
   */
  public record Groups(
      SortedMap<Integer, GroupState> states,
      IntUnaryOperator size,
      int meters,
      Function<Md5, int[]> groupsOf) {}

  private Planner() {}

  public static ZonePlan plan(
      ZoneId zone,
      Request request,
      Changes changes,
      TotalsState totals,
      FrozenDays frozenBefore,
      Groups groups) {
    DaySet known = changes.known().or(frozenBefore.totalled());
    DaySet asked = request.days().orElseGet(DaySet::new);
    DaySet changed = changes.since().apply(totals.version());
    Map<Md5, DaySet> byMeter = changes.byMeter().map(Changes.ByMeter::changed).orElse(Map.of());
    Map<Md5, DaySet> delivered = changes.byMeter().map(Changes.ByMeter::delivered).orElse(Map.of());
    // The totals of an expired day are all that it can ever have, so it never thaws.
    DaySet thawed =
        frozenBefore
            .all()
            .without(frozenBefore.totalled().and(changes.expired()))
            .and(
                changedForOneIn(THAW_FROM_ONE_IN, delivered, groups)
                    .addAll(
                        request.allowEmpty()
                            ? request.days().orElseGet(DaySet::always)
                            : new DaySet()));
    FrozenDays frozen = frozenBefore.without(thawed);
    known.addAll(thawed);

    // The days on which it does not pay, or is not possible, to go by meter.
    DaySet whole =
        (changes.byMeter().isPresent()
                ? changedForOneIn(FOLD_FROM_ONE_IN, byMeter, groups)
                    .addAll(changes.byMeter().get().everyMeter())
                : changed)
            .or(thawed);
    Map<Md5, DaySet> single = new HashMap<>();
    DaySet notSingle = whole.or(frozen.all());
    byMeter.forEach((meter, days) -> single.put(meter, days.without(notSingle)));
    single.values().removeIf(DaySet::isEmpty);
    Map<Integer, DaySet> singleByGroup = new HashMap<>();
    single.forEach(
        (meter, days) -> {
          for (int group : groups.groupsOf.apply(meter)) {
            singleByGroup.computeIfAbsent(group, absent -> new DaySet()).addAll(days);
          }
        });

    SortedMap<Integer, GroupWork> work = new TreeMap<>();
    DaySet covered = new DaySet();
    groups.states.forEach(
        (group, state) -> {
          GroupState.Progress progress = state.progress();
          DaySet folded = asked.or(thawed).addAll(progress.due());
          known.addAll(progress.due());
          DaySet patched = new DaySet();
          if (!request.asDaiad()) {
            folded.addAll(progress.unwritten());
            known.addAll(progress.unwritten());
          }
          if (progress.version().equals(totals.version())) {
            folded.addAll(whole);
            // In a small group every member is ranked, so a patch would seldom do.
            boolean small = groups.size.applyAsInt(group) <= 2 * state.members().rankingLength();
            (small || request.asDaiad() ? folded : patched)
                .addAll(singleByGroup.getOrDefault(group, new DaySet()));
          } else {
            folded.addAll(changes.since().apply(progress.version()));
          }
          if (!folded.isEmpty() || !patched.isEmpty()) {
            work.put(group, new GroupWork(folded, patched.without(folded)));
            covered.addAll(folded).addAll(patched);
          }
        });

    // A day that is asked for is totalled again, which mends totals that were lost or damaged.
    DaySet stale = totals.stale().or(whole).addAll(asked);
    DaySet totalled = stale.and(ZonePlan.needed(covered)).and(known).without(frozen.all());
    return new ZonePlan(
        zone,
        totals.version(),
        changes.horizon(),
        known,
        frozen,
        totalled,
        single,
        stale.without(totalled),
        work);
  }

  private static DaySet changedForOneIn(int share, Map<Md5, DaySet> byMeter, Groups groups) {
    // The count of meters rises at the start of each range, and falls after its end.
    SortedMap<Integer, Integer> steps = new TreeMap<>();
    for (DaySet days : byMeter.values()) {
      days.forEachRange(
          (first, last) -> {
            steps.merge(first, 1, Integer::sum);
            steps.merge(last + 1, -1, Integer::sum);
          });
    }
    DaySet found = new DaySet();
    long meters = 0;
    int from = 0;
    for (Map.Entry<Integer, Integer> step : steps.entrySet()) {
      if (meters > 0 && meters * share >= groups.meters) {
        found.add(from, step.getKey() - 1);
      }
      meters += step.getValue();
      from = step.getKey();
    }
    return found;
  }
}
