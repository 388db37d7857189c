package io.meterflow.daiad.migration;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.imports.ChangeWindow;
import io.meterflow.daiad.imports.DayComparison;
import io.meterflow.daiad.imports.DayComparisons;
import io.meterflow.daiad.imports.DayCount;
import io.meterflow.daiad.imports.Expiry;
import io.meterflow.daiad.imports.Import;
import io.meterflow.daiad.imports.ImportPlan;
import io.meterflow.daiad.layout.DayFinder;
import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.mirror.MirrorState;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.MeterChange;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.StateTable;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreUpdate;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Makes the store from DAIAD's table by time and format 1 of Meterflow's own table. Both stay as
 * they are until the store's first commit, so a run that dies before it is simply repeated.
 */
public final class Migration {

  private final TableRun run;
  private final Store store;
  private final Settings settings;
  private final Console console;
  private final TableName old;

  public Migration(TableRun run, Store store, Settings settings, Console console) {
    this.run = run;
    this.store = store;
    this.settings = settings;
    this.console = console;
    old = run.state().name();
  }

  /** Whether Meterflow's own table is there, and has format 1. */
  public static boolean isDue(Tables tables) throws IOException {
    return StateTable.find(tables).filter(state -> state.format() < StateTable.FORMAT).isPresent();
  }

  /** Whether it is due, and runs of format 1 have written the table of aggregates. */
  public static boolean hasWrittenAggregates(Tables tables) throws IOException {
    if (!isDue(tables)) {
      return false;
    }
    byte[] prefix =
        Bytes.toBytes(OldState.GROUP_ROWS + tables.settings().aggregates().getNameAsString() + "/");
    try (ResultScanner rows =
        tables.scan(tables.settings().state(), RowRanges.startingWith(prefix).setOneRowLimit())) {
      return rows.next() != null;
    }
  }

  /** The zones are those of the run, beside those that format 1 knows. */
  public void run(Collection<ZoneId> runZones, boolean hasTable)
      throws IOException, InterruptedException {
    if (store.isEmpty()) {
      console.print(
          "Moving the "
              + run.tables().settings().dataset().label()
              + " into "
              + store.name()
              + ".");
      migrate(runZones, hasTable);
    }
    for (String kind :
        List.of(OldState.GROUP_ROWS, OldLedger.ROWS, OldReadings.ROWS, OldState.TOTAL_ROWS)) {
      try (BufferedMutator deletes = run.tables().connection().getBufferedMutator(old)) {
        run.tables()
            .forEachRow(
                old,
                RowRanges.startingWith(Bytes.toBytes(kind)).setFilter(new FirstKeyOnlyFilter()),
                row -> deletes.mutate(new Delete(row.getRow(), run.stamp())));
      }
    }
    run.state().markMigrated();
  }

  private void migrate(Collection<ZoneId> runZones, boolean hasTable)
      throws IOException, InterruptedException {
    long searchedAt = run.state().serverTime();
    Map<ZoneId, OldLedger> ledgers = OldLedger.loadAll(run.tables());
    Set<ZoneId> zones = new HashSet<>(ledgers.keySet());
    zones.addAll(runZones);
    StoreUpdate update = new StoreUpdate(run, store, Commit.Kind.MIGRATION);
    List<Partition> partitions = hasTable ? Partition.of(run.tables()) : List.of();
    DayComparisons found = new DayComparisons();
    Map<ZoneId, DaySet> unseen = Map.of();
    if (!partitions.isEmpty()) {
      Map<ZoneId, DaySet> days =
          DayFinder.withReadings(run.tables(), partitions, zones, Span.PLAUSIBLE);
      unseen =
          DayFinder.changed(
              run.tables(),
              partitions,
              ledgers.keySet(),
              ChangeWindow.open(run.state(), settings, searchedIngests()));
      ImportPlan plan =
          new ImportPlan(
              run.tables().settings(), partitions, days, Map.of(), Map.of(), false, List.of());
      found = new Import(run, store, settings, console).step(update, plan).days();
    }
    Map<ZoneId, DaySet> expired = new HashMap<>();
    Expiry expiry = new Expiry(run, partitions);
    for (OldLedger ledger : ledgers.values()) {
      expired.put(ledger.zone(), expiredDays(ledger, found.in(ledger.zone()), expiry));
    }
    boolean keptReadings = run.tables().settings().dataset() == Dataset.READINGS;
    if (keptReadings && expired.values().stream().anyMatch(days -> !days.isEmpty())) {
      ExpiredDaysJob.run(run, update, expired, expiredReadings(ledgers, expired));
    }
    OldState state = new OldState(run, store);
    for (OldLedger ledger : ledgers.values()) {
      state.moveDays(
          ledger, keptReadings ? new DaySet() : requireNonNull(expired.get(ledger.zone())));
    }
    state.moveGroups(ledgers);
    new MirrorState(List.of(update.stamp()), List.of()).save(run, store);
    update.commit(new MeterChange(ImportPlan.timesOf(unseen), new TimeSet()));
    ChangeWindow.advance(run.state(), searchedAt);
  }

  /** The stamps of the ingests whose cells the last search has seen. */
  private List<Long> searchedIngests() throws IOException {
    Result runs = run.state().get(StateTable.RUNS);
    Cell searched = runs.getColumnLatestCell(StateTable.FAMILY, ChangeWindow.SEARCHED);
    byte[] ingests = runs.getValue(StateTable.FAMILY, Bytes.toBytes("ingests"));
    return searched == null || ingests == null
        ? List.of()
        : new Unpacker(ingests)
            .list(Unpacker::count).stream()
                .filter(stamp -> stamp < searched.getTimestamp())
                .toList();
  }

  private static DaySet expiredDays(
      OldLedger ledger, Map<Integer, DayComparison> found, Expiry expiry) throws IOException {
    Map<Integer, DayComparison> lacking = new TreeMap<>();
    ledger
        .days()
        .forEach(
            (number, day) -> {
              DayCount left = found.getOrDefault(number, DayComparison.NONE).found();
              if (left.readings() < day.count().readings()) {
                lacking.put(number, new DayComparison(day.count(), left, day.totalledAt()));
              }
            });
    return expiry
        .expired(ledger.zone(), lacking, ledger.totalled())
        .addAll(ledger.where(day -> day.totals() == OldLedger.Totals.OUTLIVED));
  }

  private static long expiredReadings(Map<ZoneId, OldLedger> ledgers, Map<ZoneId, DaySet> expired) {
    return ledgers.values().stream()
        .flatMapToLong(
            ledger ->
                requireNonNull(expired.get(ledger.zone())).stream()
                    .mapToLong(day -> requireNonNull(ledger.days().get(day)).count().readings()))
        .sum();
  }
}
