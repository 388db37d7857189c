package io.meterflow.aggregate.tables;

import io.meterflow.daiad.Adapter;
import io.meterflow.daiad.imports.Import;
import io.meterflow.daiad.migration.Migration;
import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.engine.plan.Aggregation;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.Request;
import io.meterflow.engine.plan.Roster;
import io.meterflow.engine.plan.ZonePlan;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Unit;
import io.meterflow.meters.Units;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.UnitWarnings;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MasterData;
import io.meterflow.readings.members.MasterFiles;
import io.meterflow.readings.members.MetersUnit;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.MetersFileCommit;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreLedger;
import io.meterflow.tables.store.StoredRules;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;

/** Brings a table of aggregates up to date with its store. */
public final class TableAggregation {
  private final TableRequest request;
  private final MasterData master;
  private final Roster roster;
  private final Request asked;
  private final Console console;
  private final TableSummary summary;

  private TableAggregation(TableRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    this.request = request;
    this.console = console;
    summary = new TableSummary(console);
    Settings settings = request.settings();
    MasterFiles files =
        request
            .master()
            .withUsers(ResultSettings.from(settings).usersFile(request.master().users()))
            .in(new Places(conf, settings));
    master = MasterData.read(files, settings, conf, console);
    roster =
        new Roster(
            master.groups().orElseThrow(), master.users(), GroupFold.rankingLength(settings));
    asked =
        request
            .run()
            .under(
                RuleSettings.read(settings, files.holidays(), Rules.DEFAULT, conf),
                Request.republishDays(settings));
  }

  /** The configuration is the cluster's, and its cache files and class path reach the tasks. */
  public static void run(TableRequest request, Configuration conf, Console console)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    TableSettings names = TableSettings.from(request.settings(), request.dataset());
    Configuration own = new Configuration(conf);
    Background<TableAggregation> members =
        Background.start(() -> new TableAggregation(request, own, console));
    try (Tables tables = Tables.open(conf, names);
        Workspace workspace = Workspace.open(conf, request.settings(), console)) {
      TableAggregation aggregation = members.await();
      if (!Adapter.hasReadings(tables)) {
        throw new BadInputException(
            "There is no table "
                + names.byTime()
                + " or "
                + names.store()
                + ". Check daiad.hbase.table.input, or load "
                + names.dataset().label()
                + " with 'meterflow ingest'.");
      }
      aggregation.prepareOutput(tables);
      Optional<Tables> compared = aggregation.comparedTables(tables, workspace);
      try (TableRun run =
          TableRun.start(
              tables,
              workspace,
              "an aggregation into " + names.aggregates(),
              request.settings(),
              console)) {
        aggregation.aggregate(run, compared);
      }
      aggregation.summary.print(Duration.ofNanos(System.nanoTime() - start));
    }
  }

  private void prepareOutput(Tables tables) throws IOException {
    TableSettings names = tables.settings();
    boolean mayCreate =
        names.aggregates().equals(TableSettings.standardAggregates(names.dataset()))
            || request.settings().get("meterflow.table.create", Parsers::yesOrNo);
    if (!mayCreate) {
      tables.require(
          names.aggregates(),
          "Check daiad.hbase.table.output, or add meterflow.table.create=true to create it.");
    } else {
      tables.createIfMissing(names.aggregates(), AggregateKeys.splits());
    }
  }

  /**
   * For forecasts, the tables of the readings. Their lock is never taken while this run has its
   * own.
   */
  private Optional<Tables> comparedTables(Tables own, Workspace workspace)
      throws IOException, InterruptedException {
    Optional<Tables> readings =
        request.dataset() == Dataset.FORECASTS
            ? own.settings().partner(request.settings()).map(own::sibling)
            : Optional.empty();
    if (readings.isPresent() && Migration.isDue(readings.get())) {
      try (TableRun run =
          TableRun.start(readings.get(), workspace, "a migration", request.settings(), console)) {
        new Adapter(run, request.settings(), console)
            .catchUp(new Import.Request(roster.zones(), Optional.empty(), false));
      }
    }
    return readings;
  }

  private void aggregate(TableRun run, Optional<Tables> compared)
      throws IOException, InterruptedException {
    TableSettings names = run.tables().settings();

    Adapter adapter = new Adapter(run, request.settings(), console);
    adapter.catchUp(new Import.Request(roster.zones(), asked.days(), asked.allowEmpty()));
    Store store = adapter.store();
    Optional<Store> readings =
        compared.isPresent() ? Optional.of(Store.open(compared.get())) : Optional.empty();
    Installations meters = asked.asDaiad() ? Installations.NONE : metersFile(store, readings);
    Request inUnit = asked.in(unitOf(store, readings, meters));
    if (!asked.asDaiad() && !store.isEmpty()) {
      MetersFileCommit.apply(
              run, store, request.dataset() == Dataset.READINGS ? meters : meters.forForecasts())
          .ifPresent(summary::add);
    }
    StoreLedger ledger = new StoreLedger(run, store, readings, adapter::changedSince);
    boolean hasRows = !run.tables().isEmpty(names.aggregates());
    if (!hasRows) {
      ledger.forgetRows();
    }
    TableJobsRunner jobs =
        new TableJobsRunner(
            run,
            compared.orElse(run.tables()).settings(),
            roster.users(),
            LookAlikes.checkOfUngrouped(roster.membership(), request.settings()),
            hasRows,
            asked.allowEmpty());
    List<ZonePlan> zones =
        new Aggregation(inUnit, roster, ledger, run.stamp()).run(request.dataset(), jobs);
    new StoredRules(store).save(inUnit.rules(), run.state().nextStamp());
    zones.forEach(summary::warnOfFrozenDays);
    if (zones.stream().allMatch(zone -> zone.work().isEmpty())) {
      summary.add(
          store.isEmpty()
              ? names.byTime() + " has no " + names.dataset().label() + "."
              : "Nothing has changed in " + names.store() + " since the last run.");
    } else {
      summary.describe(names, zones, jobs, roster.groups().size());
    }
    if (request.prune()) {
      prune(run, new GroupStates(store));
    }
  }

  /** The given one, or else the one that the readings have. Throws unless the members fit it. */
  private Installations metersFile(Store store, Optional<Store> readings) throws IOException {
    return master.meters().isPresent()
        ? master.meters().get()
        : master.with(readings.orElse(store).metersFile()).meters().orElseThrow();
  }

  /** Forecasts are totalled in the unit of the readings that they are compared with. */
  private Optional<Unit> unitOf(Store store, Optional<Store> readings, Installations meters) {
    Optional<Unit> chosen = InputSettings.chosenUnit(request.settings());
    Units units =
        store
            .commits()
            .units()
            .choosing(readings.flatMap(other -> other.commits().units().ofTotals()))
            .choosing(chosen);
    if (units.hasSeveralQuantities()) {
      throw new BadInputException(
          store.name()
              + " holds "
              + units
              + ", which cannot be totalled in "
              + Unit.symbolOf(units.ofTotals())
              + ". Check meterflow.unit, and that readings and forecasts are of one quantity.");
    }
    if (units.chosen().isEmpty()) {
      UnitWarnings.ifAssumed(units, console);
    }
    return MetersUnit.of(units, meters, readings.orElse(store).commits().meters());
  }

  private void prune(TableRun run, GroupStates states) throws IOException {
    Map<Md5, GroupState> others = states.load();
    roster.keys().forEach(others::remove);
    states.forget(others.keySet(), run.state().nextStamp());
    SortedMap<Md5, Long> removed =
        new AggregateSweeper(run.tables(), run.stamp())
            .removeOtherGroups(Set.copyOf(roster.keys()));
    summary.describePruning(removed, others);
  }
}
