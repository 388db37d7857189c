package io.meterflow.daiad.migration;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.imports.ImportJob;
import io.meterflow.daiad.imports.ImportPlan;
import io.meterflow.daiad.imports.TableReadings;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.StoreUpdate;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** The job that gives the store the readings that format 1 kept of days whose raw rows are gone. */
public final class ExpiredDaysJob {
  private ExpiredDaysJob() {}

  /** Runs it for some days of each zone, and writes the new cells. */
  static void run(TableRun run, StoreUpdate update, Map<ZoneId, DaySet> days, long readings)
      throws IOException, InterruptedException {
    Job job = update.newJob("migrate", FillReducer.class);
    ImportPlan plan =
        new ImportPlan(
            run.tables().settings(), List.of(), days, Map.of(), Map.of(), false, List.of());
    ImportPlan.CACHED.attach(run.workspace(), job, plan);
    ImportJob.configure(job, Scan.class, months(plan).size(), readings, 0);
    update.write(run.workspace().run(job, "Migrating"));
  }

  private static List<Map.Entry<ZoneId, Integer>> months(ImportPlan plan) {
    return plan.days().entrySet().stream()
        .sorted(Comparator.comparing(zone -> zone.getKey().getId()))
        .flatMap(
            zone ->
                IntStream.of(zone.getValue().buckets(Granularity.MONTH))
                    .mapToObj(month -> Map.entry(zone.getKey(), month)))
        .toList();
  }

  /** Reads some of the zones' months. */
  public static final class Scan
      extends Mapper<LongWritable, LongWritable, BytesWritable, BytesWritable> {
    @Override
    protected void map(LongWritable first, LongWritable end, Context task)
        throws IOException, InterruptedException {
      TaskFaults.report(
          task,
          () -> {
            ImportPlan plan = ImportPlan.CACHED.load(task.getConfiguration());
            TableReadings readings = new TableReadings(task);
            try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables())) {
              Map<ZoneId, OldLedger> ledgers = OldLedger.loadAll(tables);
              for (Map.Entry<ZoneId, Integer> month :
                  months(plan).subList((int) first.get(), (int) end.get())) {
                OldReadings kept =
                    new OldReadings(tables, requireNonNull(ledgers.get(month.getKey())));
                DaySet days = requireNonNull(plan.days().get(month.getKey()));
                tables.forEachRow(
                    plan.tables().state(),
                    RowRanges.startingWith(kept.prefix(month.getValue())),
                    row ->
                        kept.decode(
                            row,
                            days,
                            (reading, written) ->
                                readings.add(RowRanges.digestOf(row), reading, written, () -> "")));
              }
            }
            readings.flush();
          });
    }
  }
}
