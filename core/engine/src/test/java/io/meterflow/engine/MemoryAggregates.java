package io.meterflow.engine;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.fold.BlockKey;
import io.meterflow.engine.fold.Partials;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.engine.history.StoredHorizon;
import io.meterflow.engine.plan.Aggregation;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.Ledger;
import io.meterflow.engine.plan.MeterTotalling;
import io.meterflow.engine.plan.Request;
import io.meterflow.engine.plan.Roster;
import io.meterflow.engine.plan.RowMaker;
import io.meterflow.engine.plan.RunPlan;
import io.meterflow.engine.plan.TotalsState;
import io.meterflow.engine.plan.View;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Span;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.points.Installations;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A table of aggregates in memory, with its ledger and the two jobs. */
final class MemoryAggregates implements Ledger {
  record Key(String group, Granularity granularity, int bucket) {}

  private record Stored(AggregateRow row, long stamp) {}

  final List<RunPlan> plans = new ArrayList<>();
  final Map<ZoneId, FrozenDays> frozen = new HashMap<>();

  final DaySet republished = new DaySet();
  Dataset dataset = Dataset.READINGS;
  private final MemoryStore.Clock clock;
  private final MemoryStore store;
  private final MemoryStore compared;
  private final Map<Key, Stored> rows = new HashMap<>();
  private final Map<Md5, byte[]> states = new HashMap<>();
  private final Map<Md5, byte[]> members = new HashMap<>();
  private final Map<View, byte[]> totalsStates = new HashMap<>();
  private final Map<List<Object>, byte[]> dayTotals = new HashMap<>();

  /** For readings, the store that they are compared with is empty. */
  MemoryAggregates(MemoryStore.Clock clock, MemoryStore store, MemoryStore compared) {
    this.clock = clock;
    this.store = store;
    this.compared = compared;
  }

  Map<Key, AggregateRow> rows() {
    return rows.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, row -> row.getValue().row));
  }

  /** As if Meterflow's own table was dropped. */
  void dropTotals() {
    totalsStates.clear();
    dayTotals.clear();
  }

  void run(Request request, Roster roster) throws IOException, InterruptedException {
    long stamp = clock.next();
    plans.clear();
    new Aggregation(request, roster, this, stamp)
        .run(
            dataset,
            (given, membership) -> {
              Packer packed = new Packer();
              given.pack(packed);
              RunPlan plan = RunPlan.unpack(new Unpacker(packed.toByteArray()));
              plans.add(plan);
              Map<Integer, DaySet> unpatched = write(plan, roster, total(plan, membership), stamp);
              sweep(plan, roster, stamp);
              return unpatched;
            });
  }

  private SortedMap<Long, List<byte[]>> total(RunPlan plan, Membership membership)
      throws IOException, InterruptedException {
    SortedMap<Long, List<byte[]>> partials = new TreeMap<>();
    MeterTotalling totalling =
        new MeterTotalling(
            plan,
            membership,
            store,
            compared,
            MemoryStore.HEAP,
            (key, partial) ->
                partials
                    .computeIfAbsent(key, absent -> new ArrayList<>())
                    .add(partial.toByteArray()));
    Map<Md5, String> points = new TreeMap<>(store.meters);
    points.putAll(Md5.within(plan.meters().points(), 0, Md5.PREFIXES));
    for (Map.Entry<Md5, String> meter : points.entrySet()) {
      totalling.add(
          meter.getKey(),
          meter.getValue(),
          plan.zones().stream()
              .map(zone -> kept(List.of(zone.zone(), plan.rules().asDaiad(), meter.getKey())))
              .toList(),
          0,
          () -> {});
    }
    totalling.finish();
    return partials;
  }

  private MeterTotalling.KeptDays kept(List<Object> key) {
    return new MeterTotalling.KeptDays() {
      @Override
      public MeterTotals totals() {
        return Packing.dayTotals(List.of(dayTotals.getOrDefault(key, new byte[0])));
      }

      @Override
      public MeterTotals frozen() {
        return MeterTotals.NONE;
      }

      @Override
      public void replace(MeterTotals totals, DaySet changed) throws IOException {
        clock.beforeWrite();
        dayTotals.put(key, Packing.pack(totals));
      }
    };
  }

  private Map<Integer, DaySet> write(
      RunPlan plan, Roster roster, SortedMap<Long, List<byte[]>> partials, long stamp)
      throws IOException {
    RowMaker maker =
        new RowMaker(
            plan,
            roster.groups(),
            roster.users(),
            new RowMaker.Table() {
              @Override
              public Map<Integer, AggregateRow> read(
                  int group, int firstHour, int lastHour, Span timestamps) {
                Map<Integer, AggregateRow> found = new HashMap<>();
                for (int hour = firstHour; hour <= lastHour; hour++) {
                  Stored stored =
                      rows.get(new Key(roster.groups().get(group).key(), Granularity.HOUR, hour));
                  if (stored != null && timestamps.contains(stored.stamp)) {
                    found.put(hour, stored.row);
                  }
                }
                return found;
              }

              @Override
              public void write(int group, Granularity granularity, int bucket, AggregateRow row)
                  throws IOException {
                clock.beforeWrite();
                rows.put(
                    new Key(roster.groups().get(group).key(), granularity, bucket),
                    new Stored(row, stamp));
              }
            });
    GroupStatistics statistics = new GroupStatistics(plan.rankingLength());
    for (Map.Entry<Long, List<byte[]>> block : partials.entrySet()) {
      BlockKey key = BlockKey.decode(block.getKey());
      statistics.clear();
      block
          .getValue()
          .forEach(partial -> Partials.mergeInto(statistics, key.block(), new Unpacker(partial)));
      maker.write(key, statistics);
    }
    return maker.unpatched();
  }

  private void sweep(RunPlan plan, Roster roster, long stamp) throws IOException {
    Map<List<Object>, DaySet> swept = new HashMap<>();
    plan.swept(false)
        .forEach(
            (group, days) ->
                Granularity.ALL.forEach(
                    each ->
                        swept.put(
                            List.of(roster.groups().get(group).key(), each), days.apply(each))));
    for (Key key : List.copyOf(rows.keySet())) {
      DaySet days = swept.get(List.of(key.group, key.granularity));
      if (days != null
          && days.contains(key.granularity.firstDayOf(key.bucket))
          && rows.get(key).stamp < stamp) {
        clock.beforeWrite();
        rows.remove(key);
      }
    }
  }

  @Override
  public CommitLog commits() {
    return store.commits;
  }

  @Override
  public CommitLog comparedCommits() {
    return compared.commits;
  }

  @Override
  public Optional<Map<Md5, MeterChange>> changedMeters(long since) {
    return store.changedMeters(since);
  }

  @Override
  public Optional<Map<Md5, MeterChange>> comparedChangedMeters(long since) {
    return compared.changedMeters(since);
  }

  @Override
  public Installations metersFile(boolean ofCompared, long stamp) {
    return (ofCompared ? compared : store).metersFiles.get(stamp);
  }

  @Override
  public long expiredBefore() {
    return store.removals().expiredBefore();
  }

  @Override
  public Horizon horizon() throws IOException, InterruptedException {
    return StoredHorizon.of(
            store, store.meters.keySet(), store.commits.snapshot(), MemoryStore.HEAP)
        .horizon();
  }

  @Override
  public Map<Md5, GroupState> groups() {
    return states.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, state -> GroupState.unpack(new Unpacker(state.getValue()))));
  }

  @Override
  public Optional<byte[]> members(Md5 group) {
    return Optional.ofNullable(members.get(group));
  }

  @Override
  public void save(Map<Md5, GroupState> changed, Map<Md5, byte[]> changedMembers)
      throws IOException {
    for (Map.Entry<Md5, GroupState> state : changed.entrySet()) {
      clock.beforeWrite();
      states.put(state.getKey(), state.getValue().pack());
      members.compute(state.getKey(), (key, old) -> changedMembers.getOrDefault(key, old));
    }
  }

  @Override
  public void save(View view, TotalsState totals) throws IOException {
    clock.beforeWrite();
    totalsStates.put(view, totals.pack());
  }

  @Override
  public void save(ZoneId zone, FrozenDays days, DaySet rewritten) throws IOException {
    clock.beforeWrite();
    frozen.put(zone, days);
    republished.addAll(rewritten);
  }

  @Override
  public TotalsState totals(View view) {
    return totalsStates.containsKey(view)
        ? TotalsState.unpack(new Unpacker(totalsStates.get(view)))
        : TotalsState.none();
  }

  @Override
  public FrozenDays frozen(ZoneId zone) {
    return frozen.getOrDefault(zone, FrozenDays.none());
  }

  @Override
  public Written written(Group group) {
    DaySet days = new DaySet();
    rows.keySet().stream()
        .filter(key -> key.group.equals(group.key()) && key.granularity == Granularity.DAY)
        .forEach(key -> days.add(key.bucket));
    return new Written(days, new DaySet());
  }
}
