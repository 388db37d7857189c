package io.meterflow.fleet;

import io.meterflow.engine.Md5;
import io.meterflow.engine.MemberPacking;
import io.meterflow.engine.Packing;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.StoreCells;
import java.io.IOException;
import java.time.ZoneId;
import java.util.SortedMap;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** What the tasks of a {@link StoredFleet}'s job must know. */
public record StorePlan(
    TableSettings tables, CommitLog commits, Rules rules, Installations meters, int horizon) {
  static final CacheFile<StorePlan> CACHED =
      new CacheFile<>(
          "store-plan",
          (plan, out) -> {
            plan.tables.pack(out);
            MemberPacking.pack(plan.meters, Packing.pack(plan.rules, plan.commits.pack(out)))
                .signed(plan.horizon);
          },
          in ->
              new StorePlan(
                  TableSettings.unpack(in),
                  CommitLog.unpack(in),
                  Packing.rules(in),
                  MemberPacking.installations(in),
                  (int) in.signed()));

  /** Gives a task each point of a range of digests. */
  public static final class PointMapper
      extends Mapper<LongWritable, LongWritable, LongWritable, BytesWritable> {
    @Override
    protected void map(LongWritable first, LongWritable end, Context task)
        throws IOException, InterruptedException {
      TaskFaults.report(
          task,
          () -> {
            StorePlan plan = CACHED.load(task.getConfiguration());
            try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables)) {
              StoreCells cells = new StoreCells(tables, plan.commits);
              try (PointTask work =
                  PointTasks.open(
                      task, new Stored(PointTasks.zone(task), plan.meters, plan.horizon, cells))) {
                plan.read(cells, first.get(), end.get(), work, task);
              }
            }
          });
    }
  }

  private record Stored(ZoneId zone, Installations meters, int horizon, StoreCells cells)
      implements PointTask.Surroundings {
    @Override
    public int lastWholeDay() throws IOException, InterruptedException {
      return cells.horizon().horizon().lastWholeDay(zone);
    }
  }

  private void read(StoreCells cells, long first, long end, PointTask work, TaskAttemptContext task)
      throws IOException, InterruptedException {
    long heap = Engine.taskHeapBytes(task.getConfiguration());
    ZoneClock clock = new ZoneClock(PointTasks.zone(task));
    Snapshot snapshot = commits.snapshot();
    Span known = commits.extent();
    MeterBatches batches = new MeterBatches(heap);
    SortedMap<Md5, String> points = cells.meters(first, end);
    // Days whose readings are gone have left only totals, and no serial.
    points.values().removeIf(String::isEmpty);
    points.values().forEach(LookAlikes.checkOfUndeclared(meters));
    points.putAll(Md5.within(meters.points(), first, end));
    points.values().removeIf(serial -> meters.serialsAt(serial).isEmpty());
    for (String point : points.values()) {
      Span span = work.span(point).and(known);
      MapProgress.advance(task, 1);
      if (span.seconds() > 0) {
        PointHistory history =
            new PointHistory(point, meters, serial -> new MeterHistory(cells, Md5.of(serial), heap))
                .wantAround(span.utcDays());
        PointTask.Passes passes =
            new PointTask.Passes() {
              @Override
              public MeterPass settled() {
                return history.forTotals(span, snapshot, rules, clock, horizon);
              }

              @Override
              public MeterPass within(Span part) {
                return history.within(part, span.utcDays(), snapshot, rules);
              }
            };
        batches.add(history.histories(), 0, () -> work.accept(point, passes));
      }
    }
    batches.finish();
  }
}
