package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.tables.DigestRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.bulk.Snapshots;
import io.meterflow.tables.bulk.TableWrites;
import io.meterflow.tables.state.DayCensus;
import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The two jobs of a run on tables, and the removal of the rows that they no longer give. */
final class TableJobsRunner {
  private static final long SMALLEST_SHARE = 50_000;
  private static final long LARGEST_SHARE = 5_000_000;
  private static final int BYTES_PER_READING = 8;
  private static final int BYTES_PER_METER = 60;
  private static final long READINGS_WORTH_A_SNAPSHOT = 2_000_000;
  private static final long ROWS_WORTH_HFILES = 20_000;

  /** A meter's kept totals take about as long as this many raw readings. */
  private static final int READINGS_PER_METER = 20;

  /** What the jobs did. The readings are counted once for each zone. */
  record Outcome(
      long readings,
      long rowsWritten,
      long rowsRemoved,
      long unusableCells,
      Ungrouped.Meters ungrouped) {}

  private final TableRun run;

  private final TablePlan plan;
  private final Planner planner;
  private final Membership membership;
  private final Workspace workspace;
  private final Path partials;

  TableJobsRunner(TableRun run, TablePlan plan, Planner planner, Membership membership) {

    this.run = run;
    this.plan = plan;
    this.planner = planner;
    this.membership = membership;
    workspace = run.workspace();
    partials = workspace.path("partials");
  }

  /**
   * @param sweep whether the table may have rows to remove; with allowEmpty, even those of days
   *     that have no readings
   */
  Outcome run(Users users, Consumer<String> checkUngrouped, boolean sweep, boolean allowEmpty)
      throws IOException, InterruptedException {
    Counters read = totalMeters();
    long readings = recordKeptDays();
    Ungrouped.Meters ungrouped = Ungrouped.read(workspace.conf(), partials, checkUngrouped);
    Counters written =
        TableWrites.run(
            run,
            List.of(plan.tables().aggregates()),
            expectedRows() >= ROWS_WORTH_HFILES,
            () -> mergeJob(users));
    run.lock().check();
    long removed =
        sweep
            ? new AggregateSweeper(run.tables(), run.stamp())
                .removeUnwritten(coveredRows(allowEmpty))
            : 0;
    return new Outcome(
        readings,
        written.findCounter(TableCount.ROWS_WRITTEN).getValue(),
        removed,
        read.findCounter(TableCount.UNUSABLE_CELLS).getValue(),
        ungrouped);
  }

  private Counters totalMeters() throws IOException, InterruptedException {
    Job job = newJob("aggregate meters");
    long readings = expectedReadings();
    Configuration conf = job.getConfiguration();
    int mappers = Engine.tasksFor(conf, readings, SMALLEST_SHARE, LARGEST_SHARE);
    BucketRanges.configure(job, plan.rawBuckets().length, mappers);
    Engine.expectMapOutput(
        conf,
        BYTES_PER_READING * readings / mappers
            + (long) BYTES_PER_METER * membership.serials().size());
    Engine.suggest(
        conf,
        MRJobConfig.NUM_REDUCES,
        Engine.tasksFor(
            conf,
            readings + (long) READINGS_PER_METER * membership.serials().size(),
            SMALLEST_SHARE,
            2 * LARGEST_SHARE));
    MapProgress.expect(job, readings);
    job.setMapperClass(ScanMapper.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(DigestRanges.class);
    job.setReducerClass(TotalsReducer.class);
    MergeJob.writePartials(job, partials);
    try (Snapshots snapshot =
        Snapshots.offerTo(
            job,
            run.tables(),
            List.of(plan.tables().byTime()),
            readings >= READINGS_WORTH_A_SNAPSHOT)) {
      return workspace.run(job, "Reading");
    }
  }

  /** By the last count of each day, or else by hourly readings from every member. */
  private long expectedReadings() {
    return plan.zones().stream()
        .mapToLong(
            zone ->
                zone.reread().stream()
                    .mapToLong(day -> planner.ledger(zone.zone()).get(day).census().readings())
                    .map(counted -> counted > 0 ? counted : 24L * membership.serials().size())
                    .sum())
        .max()
        .orElse(0);
  }

  private long expectedRows() {
    return plan.zones().stream()
        .mapToLong(
            zone ->
                25L
                    * zone.reread().filter(zone.covered()::contains).size()
                    * groupsIn(zone).count())
        .sum();
  }

  private Stream<Group> groupsIn(ZonePlan zone) {
    return membership.groups().stream().filter(group -> group.zone().equals(zone.zone()));
  }

  private long recordKeptDays() throws IOException {
    Map<ZoneId, Map<Integer, DayCensus>> censuses = Censuses.read(workspace.conf(), partials);
    for (ZonePlan zone : plan.zones()) {
      Map<Integer, DayCensus> counted = censuses.getOrDefault(zone.zone(), Map.of());
      zone.reread().stream()
          .forEach(
              day ->
                  planner
                      .ledger(zone.zone())
                      .markKept(day, counted.getOrDefault(day, DayCensus.NONE), run.stamp()));
    }
    run.lock().check();
    planner.save();
    return censuses.values().stream()
        .mapToLong(days -> days.values().stream().mapToLong(DayCensus::readings).sum())
        .max()
        .orElse(0);
  }

  private Job mergeJob(Users users) throws IOException {
    Job job = newJob("aggregate groups");
    MergeJob.configure(job, partials, membership.groups(), plan.rankingLength());
    MemberFiles.USERS.attach(workspace, job, users);
    job.setOutputFormatClass(AggregatesOutputFormat.class);
    return job;
  }

  private Job newJob(String name) throws IOException {
    Job job = run.newJob(name, ScanMapper.class, MemberFiles.class);
    TablePlan.CACHED.attach(workspace, job, plan);
    MemberFiles.MEMBERSHIP.attach(workspace, job, membership);
    return job;
  }

  /**
   * A day of which no run has seen a reading keeps its rows, since they may be all that is left of
   * it.
   */
  private Iterator<AggregateSweeper.Rows> coveredRows(boolean allowEmpty) {
    Map<ZoneId, Map<Granularity, List<DayRange>>> ranges = new HashMap<>();
    for (ZonePlan zone : plan.zones()) {
      Coverage coverage = zone.coverage();
      IntPredicate accountedFor = planner.ledger(zone.zone())::knows;
      for (Granularity granularity : Granularity.ALL) {
        DaySet days =
            granularity.compareTo(Granularity.DAY) > 0
                ? coverage.at(granularity)
                : allowEmpty ? zone.covered() : coverage.at(granularity).filter(accountedFor);
        ranges
            .computeIfAbsent(zone.zone(), absent -> new EnumMap<>(Granularity.class))
            .put(granularity, days.ranges());
      }
    }
    return membership.groups().stream()
        .flatMap(
            group -> {
              AggregateKeys keys = AggregateKeys.of(group);
              return ranges.getOrDefault(group.zone(), Map.of()).entrySet().stream()
                  .flatMap(
                      covered ->
                          covered.getValue().stream()
                              .map(
                                  days -> new AggregateSweeper.Rows(keys, covered.getKey(), days)));
            })
        .iterator();
  }
}
