package io.meterflow.aggregate.files;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.engine.fold.Coverage;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Series;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Receives all of a meter's readings, and folds its totals into its groups. */
public final class MeterReducer extends Reducer<Text, BytesWritable, LongWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> reduceAll(task));
  }

  private static void reduceAll(
      Reducer<Text, BytesWritable, LongWritable, BytesWritable>.Context task)
      throws IOException, InterruptedException {
    MeterPlan plan = MeterPlan.CACHED.load(task.getConfiguration());
    Membership membership = MemberFiles.MEMBERSHIP.load(task.getConfiguration());
    Coverage coverage = Coverage.of(DaySet.of(plan.days()));
    GroupFold fold =
        new GroupFold(
            group -> coverage,
            plan.rankingLength(),
            Engine.taskHeapBytes(task.getConfiguration()),
            MergeJob.sinkOf(task));
    ZoneClocks clocks = new ZoneClocks(membership.groups());
    Map<Dataset, Series> ofMeter = new EnumMap<>(Dataset.class);
    try (MeterReader meters = new MeterReader(task);
        MeterDays meterDays = new MeterDays(plan, task);
        MeterIncidents incidents = new MeterIncidents(plan, membership, task);
        Ungrouped ungrouped = new Ungrouped(membership, task)) {
      while (task.nextKey()) {
        String serial = task.getCurrentKey().toString();
        ungrouped.check(serial);
        ofMeter.clear();
        meters.read(serial, task.getValues(), ofMeter::put);
        ofMeter.forEach(
            (dataset, series) -> {
              Series actual = dataset == Dataset.FORECASTS ? ofMeter.get(Dataset.READINGS) : null;
              clocks.forEachZone(
                  membership.groupsOf(serial),
                  (clock, groups) -> {
                    MeterTotals hours = MeterPass.hours(series, actual, clock);
                    fold.add(dataset, serial, hours, hours.rollUp(Granularity.DAY), groups);
                  });
              meterDays.add(dataset, serial, series);
              incidents.add(dataset, serial, series);
            });
        fold.flushIfFull();
      }
    }
    fold.flush();
  }
}
