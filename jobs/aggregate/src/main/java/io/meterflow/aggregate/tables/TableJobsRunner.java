package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.Aggregation;
import io.meterflow.engine.plan.RunPlan;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Users;
import io.meterflow.meters.pass.Reach;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.IndexRanges;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.bulk.TableWrites;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;

/** The two jobs of a run on tables, and the removal of the rows that they no longer give. */
final class TableJobsRunner implements Aggregation.Jobs {
  private static final long SMALLEST_SHARE = 20_000;
  private static final long LARGEST_SHARE = 4_000_000;
  private static final long ROWS_WORTH_HFILES = 20_000;

  private final TableRun run;
  private final TableSettings compared;
  private final Users users;
  private final Consumer<String> checkUngrouped;
  private final boolean mayHaveRows;
  private final boolean allowEmpty;
  private final Workspace workspace;
  private long readings;
  private long rowsWritten;
  private long rowsRemoved;
  private Ungrouped.Meters ungrouped = new Ungrouped.Meters(0, List.of());

  /** With allowEmpty, even the rows of days that the store knows nothing of are removed. */
  TableJobsRunner(
      TableRun run,
      TableSettings compared,
      Users users,
      Consumer<String> checkUngrouped,
      boolean mayHaveRows,
      boolean allowEmpty) {
    this.run = run;
    this.compared = compared;
    this.users = users;
    this.checkUngrouped = checkUngrouped;
    this.mayHaveRows = mayHaveRows;
    this.allowEmpty = allowEmpty;
    workspace = run.workspace();
  }

  @Override
  public Map<Integer, DaySet> run(RunPlan plan, Membership members)
      throws IOException, InterruptedException {
    Path partials = workspace.path(OwnedPaths.newName("partials-"));
    readings += totalMeters(plan, members, partials).findCounter(TableCount.READINGS).getValue();
    if (!plan.hoursOnly()) {
      ungrouped = Ungrouped.read(workspace.conf(), partials, checkUngrouped);
    }
    Map<Integer, DaySet> unpatched = new HashMap<>();
    Counters written =
        TableWrites.run(
            run,
            List.of(run.tables().settings().aggregates()),
            expectedRows(plan) >= ROWS_WORTH_HFILES,
            () -> mergeJob(plan, members, partials),
            output -> unpatched.putAll(AggregatesOutputFormat.unpatched(workspace.conf(), output)));
    rowsWritten += written.findCounter(TableCount.ROWS_WRITTEN).getValue();
    run.lock().check();
    if (mayHaveRows) {
      rowsRemoved +=
          new AggregateSweeper(run.tables(), run.stamp())
              .removeUnwritten(coveredRows(plan, members.groups()));
    }
    return unpatched;
  }

  private Counters totalMeters(RunPlan plan, Membership members, Path partials)
      throws IOException, InterruptedException {
    Job job = newJob("aggregate meters", plan, members);
    long meters = Math.max(plan.own().meters(), members.serials().size());
    long cells =
        plan.zones().stream()
            .mapToLong(zone -> meters * (zone.read().size() + Reach.USUAL_DAYS))
            .sum();
    IndexRanges.configure(
        job,
        Md5.PREFIXES,
        Engine.tasksFor(job.getConfiguration(), cells, SMALLEST_SHARE, LARGEST_SHARE));
    MapProgress.expect(job, meters);
    job.setMapperClass(StoreMapper.class);
    job.setNumReduceTasks(0);
    MergeJob.writePartials(job, partials);
    return workspace.run(job, "Reading");
  }

  private static long expectedRows(RunPlan plan) {
    return plan.zones().stream()
        .flatMapToLong(
            zone ->
                zone.work().values().stream()
                    .mapToLong(work -> 25L * work.covered().and(zone.known()).size()))
        .sum();
  }

  private Job mergeJob(RunPlan plan, Membership members, Path partials) throws IOException {
    Job job = newJob("aggregate groups", plan, members);
    MergeJob.configure(job, partials, members.groups(), plan.rankingLength());
    MemberFiles.USERS.attach(workspace, job, users);
    job.setOutputFormatClass(AggregatesOutputFormat.class);
    return job;
  }

  private Job newJob(String name, RunPlan plan, Membership members) throws IOException {
    Job job = run.newJob(name, StoreMapper.class, MemberFiles.class);
    TablePlan.CACHED.attach(
        workspace, job, new TablePlan(run.tables().settings(), compared, plan, run.stamp()));
    MemberFiles.MEMBERSHIP.attach(workspace, job, members);
    return job;
  }

  private Iterator<AggregateSweeper.Rows> coveredRows(RunPlan plan, List<Group> groups) {
    return plan.swept(allowEmpty).entrySet().stream()
        .flatMap(
            group -> {
              AggregateKeys keys = AggregateKeys.of(groups.get(group.getKey()));
              return Granularity.ALL.stream()
                  .flatMap(
                      granularity ->
                          group.getValue().apply(granularity).ranges().stream()
                              .map(days -> new AggregateSweeper.Rows(keys, granularity, days)));
            })
        .iterator();
  }

  long readings() {
    return readings;
  }

  long rowsWritten() {
    return rowsWritten;
  }

  long rowsRemoved() {
    return rowsRemoved;
  }

  Ungrouped.Meters ungrouped() {
    return ungrouped;
  }
}
