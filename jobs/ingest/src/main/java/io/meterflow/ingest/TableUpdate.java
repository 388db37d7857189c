package io.meterflow.ingest;

import io.meterflow.meters.ZoneClock;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.bulk.Snapshots;
import io.meterflow.tables.bulk.TableWrites;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.state.ChangeWindow;
import io.meterflow.tables.state.DayLedger;
import io.meterflow.tables.state.FreshStart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * The two jobs that change a dataset's tables. The first compares new readings with them and
 * changes nothing; the second writes the differences.
 */
final class TableUpdate {
  private static final long WRITES_WORTH_HFILES = 200_000;

  /** Each brings days of its meter's history with it. */
  private static final long READINGS_WORTH_SNAPSHOTS = 50_000;

  private final TableRun run;
  private final TableSettings names;
  private final IngestPlan plan;

  TableUpdate(TableRun run, Console console) throws IOException {
    this.run = run;
    Tables tables = run.tables();
    names = tables.settings();
    // An unusable table of aggregates is refused now, and not after the input has been read.
    tables.exists(names.aggregates());
    List<Partition> partitions =
        tables.exists(names.byTime()) ? Partition.of(tables, console) : List.of();
    boolean hasHistory = tables.exists(names.byMeter()) && !tables.isEmpty(names.byMeter());
    if (!hasHistory && !partitions.isEmpty()) {
      console.warn(
          names.byMeter()
              + " has no rows, so each meter's first new reading cannot follow on from those in "
              + names.byTime()
              + ". Check meterflow.table.by-meter.");
    }
    plan = new IngestPlan(names, partitions, hasHistory, run.stamp());
  }

  Workspace workspace() {
    return run.workspace();
  }

  /** The output of the first job. */
  Path compared() {
    return workspace().path("writes");
  }

  /** The first job, for the caller to give a map side whose keys start with meters' digests. */
  Job compareJob(Class<? extends Reducer<?, ?, BytesWritable, BytesWritable>> reducer)
      throws IOException {
    Job job = newJob("ingest compare");
    job.setReducerClass(reducer);
    Intermediates.writeTo(job, compared(), BytesWritable.class);
    return job;
  }

  /** Runs the first job, which is given about that many readings. */
  Counters compare(Job job, String activity, long readings)
      throws IOException, InterruptedException {
    List<TableName> read = new ArrayList<>();
    if (plan.hasHistory()) {
      read.add(names.byMeter());
    }
    if (!plan.partitions().isEmpty()) {
      read.add(names.byTime());
    }
    try (Snapshots snapshots =
        Snapshots.offerTo(job, run.tables(), read, readings >= READINGS_WORTH_SNAPSHOTS)) {
      return workspace().run(job, activity);
    }
  }

  /** Writes what the first job found, and returns the lines of a summary. */
  List<String> write(Counters compared) throws IOException, InterruptedException {
    Function<IngestCount, Long> count = which -> compared.findCounter(which).getValue();
    if (count.apply(IngestCount.WRITES) > 0) {
      if (!run.tables().exists(names.byTime())) {
        FreshStart.noteNewTable(run);
      }
      NewTables.create(
          run.tables(), listed(QuarterHours.COVERED).extent(), count.apply(IngestCount.NEW));
      noteWithdrawals(listed(QuarterHours.WITHDRAWN));
      TableWrites.run(
          run,
          List.of(names.byTime(), names.byMeter()),
          count.apply(IngestCount.WRITES) >= WRITES_WORTH_HFILES,
          () -> {
            Job job = newJob("ingest write");
            WriteJob.configure(job, compared());
            return job;
          });
      run.lock().check();
      ChangeWindow.noteIngest(run.state(), run.stamp());
    }
    long withdrawn = count.apply(IngestCount.WITHDRAWN);
    return List.of(
        "Stored them in " + names.byTime() + " and " + names.byMeter() + ".",
        "  "
            + Words.number(count.apply(IngestCount.NEW))
            + " new, "
            + Words.number(count.apply(IngestCount.CHANGED))
            + " changed, "
            + (withdrawn == 0 ? "" : Words.number(withdrawn) + " withdrawn, ")
            + Words.number(count.apply(IngestCount.UNCHANGED))
            + " already there; "
            + Words.counted(count.apply(IngestCount.NEIGHBOURS), "stored neighbour")
            + " corrected");
  }

  private void noteWithdrawals(QuarterHours withdrawn) throws IOException {
    if (withdrawn.isEmpty()) {
      return;
    }
    for (DayLedger ledger : DayLedger.loadAll(run.state()).values()) {
      ZoneClock clock = new ZoneClock(ledger.zone());
      withdrawn.starts().forEach(time -> ledger.markWithdrawal(clock.dayOf(time), run.stamp()));
      ledger.save(run.state(), run.stamp());
    }
  }

  private QuarterHours listed(Listing listing) throws IOException {
    return QuarterHours.read(listing, workspace().conf(), compared());
  }

  private Job newJob(String name) throws IOException {
    Job job = run.newJob(name, TableUpdate.class, MeterReader.class);
    IngestPlan.CACHED.attach(workspace(), job, plan);
    return job;
  }
}
