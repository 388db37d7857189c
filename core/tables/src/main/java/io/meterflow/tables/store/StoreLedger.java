package io.meterflow.tables.store;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.Ledger;
import io.meterflow.engine.plan.TotalsState;
import io.meterflow.engine.plan.Version;
import io.meterflow.engine.plan.View;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Group;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.points.Installations;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** The ledger of a run that holds the lock, in the store and in Meterflow's own table. */
public final class StoreLedger implements Ledger {
  /** Finds the days on which others have changed readings since a timestamp. */
  @FunctionalInterface
  public interface OtherWriters {
    DaySet changedSince(ZoneId zone, long timestamp) throws IOException;
  }

  private final TableRun run;
  private final Store store;
  private final Optional<Store> compared;
  private final OtherWriters others;
  private final GroupStates groups;
  private final ZoneDays zones;

  /** Forecasts are compared with the store of readings. */
  public StoreLedger(TableRun run, Store store, Optional<Store> compared, OtherWriters others) {
    this.run = run;
    this.store = store;
    this.compared = compared;
    this.others = others;
    groups = new GroupStates(store);
    zones = new ZoneDays(store);
  }

  /** For a table of aggregates that is empty. Its groups keep their past members. */
  public void forgetRows() throws IOException {
    Map<ZoneId, DaySet> known = new HashMap<>();
    Map<Md5, GroupState> states = groups.load();
    for (Map.Entry<Md5, GroupState> group : states.entrySet()) {
      GroupState state = group.getValue();
      if (!known.containsKey(state.zone())) {
        known.put(state.zone(), zones.known(state.zone()));
      }
      GroupState.Progress was = state.progress();
      group.setValue(
          state.with(
              new GroupState.Progress(
                  was.version(), 0, was.due(), requireNonNull(known.get(state.zone())))));
    }
    save(states, Map.of());
  }

  @Override
  public CommitLog commits() {
    return store.commits();
  }

  @Override
  public CommitLog comparedCommits() {
    return compared.map(Store::commits).orElse(CommitLog.EMPTY);
  }

  @Override
  public Optional<Map<Md5, MeterChange>> changedMeters(long since) throws IOException {
    return store.changedMeters(since);
  }

  @Override
  public Optional<Map<Md5, MeterChange>> comparedChangedMeters(long since) throws IOException {
    return compared.isEmpty() ? Optional.of(Map.of()) : compared.get().changedMeters(since);
  }

  @Override
  public Installations metersFile(boolean ofCompared, long stamp) throws IOException {
    return (ofCompared ? compared.orElseThrow() : store).metersFile(stamp);
  }

  @Override
  public Horizon horizon() throws IOException, InterruptedException {
    return new StoreCells(store.tables(), store.commits()).horizon().horizon();
  }

  @Override
  public Map<Md5, GroupState> groups() throws IOException {
    return groups.load();
  }

  @Override
  public Optional<byte[]> members(Md5 group) throws IOException {
    return groups.members(group);
  }

  @Override
  public void save(Map<Md5, GroupState> states, Map<Md5, byte[]> members) throws IOException {
    run.lock().check();
    // A migration in this run has written states with a later stamp than the run's own.
    groups.save(states, members, run.state().nextStamp());
  }

  @Override
  public void save(View view, TotalsState totals) throws IOException {
    run.lock().check();
    run.state()
        .put(
            new Put(row(view), run.stamp())
                .addColumn(StateTable.FAMILY, Store.VALUE, totals.pack()));
  }

  @Override
  public void save(ZoneId zone, FrozenDays frozen, DaySet rewritten) throws IOException {
    Map<Integer, Long> written =
        rewritten.stream().boxed().collect(Collectors.toMap(day -> day, day -> run.stamp()));
    zones.save(zone, frozen, written, run.state().nextStamp());
  }

  @Override
  public TotalsState totals(View view) throws IOException {
    return totals(run.state(), view);
  }

  public static TotalsState totals(StateTable state, View view) throws IOException {
    Result row = state.get(row(view));
    return row.isEmpty() ? TotalsState.none() : TotalsState.unpack(new Unpacker(row.value()));
  }

  /** What the day totals of each zone stand on, leaving out those of DAIAD's job. */
  public static Map<ZoneId, Version> versions(Tables tables) throws IOException {
    Map<ZoneId, Version> versions = new HashMap<>();
    try {
      tables.forEachRow(
          tables.settings().state(),
          RowRanges.startingWith(Bytes.toBytes("v")),
          row -> {
            String name = Bytes.toString(row.getRow()).substring(1);
            if (name.endsWith(" ") && !name.contains(";")) {
              versions.put(
                  ZoneId.of(name.strip()), TotalsState.unpack(new Unpacker(row.value())).version());
            }
          });
    } catch (TableNotFoundException dropped) {
      return Map.of();
    }
    return versions;
  }

  private static byte[] row(View view) {
    return Bytes.toBytes("v" + DayTotals.name(view));
  }

  @Override
  public long expiredBefore() {
    return new StoreCells(store.tables(), store.commits()).removals().expiredBefore();
  }

  @Override
  public FrozenDays frozen(ZoneId zone) throws IOException {
    return zones.frozen(zone);
  }

  @Override
  public Written written(Group group) throws IOException {
    AggregateSweeper.Written rows =
        new AggregateSweeper(run.tables(), run.stamp()).daysOf(AggregateKeys.of(group));
    if (rows.days().isEmpty()) {
      return new Written(rows.days(), rows.days());
    }
    List<Commit> deliveries =
        store.commits().after(rows.newest()).stream()
            .filter(commit -> commit.kind() == Commit.Kind.DELIVERY)
            .toList();
    return new Written(
        rows.days(),
        rows.days()
            .without(new CommitLog(deliveries).knownDays(group.zone()))
            .without(others.changedSince(group.zone(), rows.newest())));
  }
}
