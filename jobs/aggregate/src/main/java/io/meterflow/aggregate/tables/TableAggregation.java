package io.meterflow.aggregate.tables;

import static java.util.Objects.requireNonNull;

import io.meterflow.aggregate.fold.GroupFold;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.Md5;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.state.FreshStart;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.security.AccessDeniedException;

/** Brings a table of aggregates up to date with its table of readings. */
public final class TableAggregation {

  private final TableRequest request;
  private final Console console;
  private final Membership membership;
  private final Users users;
  private final int rankingLength;
  private final List<String> summary = new ArrayList<>();

  private TableAggregation(TableRequest request, Configuration conf, Console console)
      throws IOException {
    this.request = request;
    this.console = console;
    Settings settings = request.settings();
    Places places = new Places(conf, settings);
    rankingLength = GroupFold.rankingLength(settings);
    membership =
        inTableOrder(MemberFiles.groups(places.input(request.groups()), settings, conf, console));
    users =
        MemberFiles.users(
            places.input(ResultSettings.from(settings).usersFile(request.users())),
            settings,
            conf,
            console);
    new LookAlikes(membership).refuseMisspeltUsers(users);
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
      tables.require(
          names.byTime(),
          "Check daiad.hbase.table.input, or load "
              + names.dataset().label()
              + " with 'meterflow ingest'.");
      ColumnFamilyDescriptor raw = rawFamily(tables);
      aggregation.prepareOutput(tables);
      try (TableRun run =
          TableRun.start(
              tables,
              workspace,
              "an aggregation into " + names.aggregates(),
              request.settings(),
              console)) {
        aggregation.aggregate(run, raw);
      }
      aggregation.summary.add(
          "Finished in " + Words.seconds(Duration.ofNanos(System.nanoTime() - start)) + ".");
      console.print(String.join("\n", aggregation.summary));
    }
  }

  /**
   * Numbers the groups by their digests, so that reducers give rows in the order that HFiles need.
   */
  private static Membership inTableOrder(Membership membership) {
    Map<Group, Md5> digests = new HashMap<>();
    Map<Md5, Group> owners = new HashMap<>();
    for (Group group : membership.groups()) {
      Md5 digest = AggregateKeys.of(group).digest();
      digests.put(group, digest);
      Group other = owners.put(digest, group);
      if (other != null) {
        throw new BadInputException(
            "The groups "
                + BadInputException.quote(other.key())
                + " and "
                + BadInputException.quote(group.key())
                + " would share their rows, since each key joined with its area key gives the same"
                + " text. Change one of the keys.");
      }
    }
    return membership.sortedBy(Comparator.comparing(group -> requireNonNull(digests.get(group))));
  }

  /** Without the time to live, readings that have expired could pass for a correction. */
  private static ColumnFamilyDescriptor rawFamily(Tables tables) throws IOException {
    try {
      return tables.family(tables.settings().byTime());
    } catch (AccessDeniedException denied) {
      throw new BadInputException(
          "Cannot read the time to live of "
              + tables.settings().byTime()
              + ". Ask HBase's administrator for the right C on that table.",
          denied);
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

  private void aggregate(TableRun run, ColumnFamilyDescriptor raw)
      throws IOException, InterruptedException {
    TableSettings names = run.tables().settings();
    boolean outputIsEmpty = run.tables().isEmpty(names.aggregates());
    if (outputIsEmpty && FreshStart.forgetOldTable(run)) {
      console.warn(
          names.byTime()
              + " is new and "
              + names.aggregates()
              + " is empty, so the totals kept from the earlier table were discarded.");
    }
    List<Partition> partitions = Partition.of(run.tables(), console);
    GroupProgress progress =
        new GroupProgress(run, membership, users, rankingLength, outputIsEmpty);
    Optional<TableSettings> compared =
        names.dataset() == Dataset.FORECASTS ? names.partner(request.settings()) : Optional.empty();
    Planner planner =
        new Planner(
            run, request, partitions, progress, TablePlan.stateOf(compared, run.tables()), console);
    List<ZonePlan> zones =
        planner.plan(membership.groups().stream().map(Group::zone).distinct().toList(), raw);
    if (zones.isEmpty()) {
      summary.add(
          partitions.isEmpty()
              ? names.byTime() + " has no " + names.dataset().label() + "."
              : "Nothing has changed in " + names.byTime() + " since the last run.");
    } else {
      progress.begin(zones);
      TablePlan plan =
          new TablePlan(names, compared, partitions, zones, rankingLength, run.stamp());
      describe(
          plan,
          new TableJobsRunner(run, plan, planner, membership)
              .run(
                  users,
                  LookAlikes.checkOfUngrouped(membership, request.settings()),
                  !outputIsEmpty,
                  request.allowEmpty()));
    }
    run.lock().check();
    progress.finish(zones, request.days().isEmpty());
    if (request.prune()) {
      prune(run, progress);
    }
  }

  private void describe(TablePlan plan, TableJobsRunner.Outcome outcome) {
    summary.add(
        "Read "
            + Words.number(outcome.readings())
            + " "
            + plan.tables().dataset().label()
            + " from "
            + plan.tables().byTime()
            + ".");
    for (ZonePlan zone : plan.zones()) {
      summary.add(
          "  "
              + zone.zone()
              + ": covered "
              + Planner.describe(zone.covered())
              + "; read "
              + Words.counted(zone.reread().size(), "raw day"));
    }
    outcome.ungrouped().describe().ifPresent(summary::add);
    summary.add(
        "Wrote "
            + Words.counted(outcome.rowsWritten(), "row")
            + " of "
            + Words.counted(membership.groups().size(), "group")
            + " to "
            + plan.tables().aggregates()
            + ", and removed "
            + Words.number(outcome.rowsRemoved())
            + ".");
    if (outcome.unusableCells() > 0) {
      console.warn(
          "Left out "
              + Words.counted(outcome.unusableCells(), "stored difference")
              + " that held no finite float32.");
    }
  }

  private void prune(TableRun run, GroupProgress progress) throws IOException {
    Map<Md5, String> names = progress.forgetOthers();
    SortedMap<Md5, Long> removed =
        new AggregateSweeper(run.tables(), run.stamp()).removeOtherGroups(progress.digests());
    summary.add(
        "Pruned "
            + Words.counted(removed.size(), "group")
            + " that the groups file does not have.");
    removed.forEach(
        (digest, rows) ->
            summary.add(
                ("  " + digest + " " + names.getOrDefault(digest, "")).stripTrailing()
                    + ": "
                    + Words.counted(rows, "row")));
  }
}
