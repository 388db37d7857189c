package io.meterflow.aggregate.files;

import static java.util.Objects.requireNonNull;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.engine.fold.Coverage;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.fleet.PointReader;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Membership;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.readings.members.SerialsSeen;
import io.meterflow.results.DistrictRows;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.function.IntFunction;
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
    GroupFold fold =
        new GroupFold(
            new GroupFold.Groups(membership.groups(), coverage(plan), plan.dated()),
            GroupFold.rankingLength(plan.settings()),
            Engine.taskHeapBytes(task.getConfiguration()),
            MergeJob.sinkOf(task));
    SerialsSeen seen =
        new SerialsSeen(membership.holdsEveryMeter() && !LookAlikes.areMeant(plan.settings()));
    try (PointReader points = new PointReader(task);
        MeterFiles meterFiles = new MeterFiles(plan, task);
        MeterIncidents incidents = new MeterIncidents(plan, membership, points, task);
        Ungrouped ungrouped = new Ungrouped(membership, task)) {
      ZoneTotals totals = new ZoneTotals(membership.groups(), points.horizon());
      points.forEach(
          (point, passes) -> {
            ungrouped.check(point);
            seen.add(point);
            for (Dataset dataset : passes.keySet()) {
              totals.enter(dataset, passes);
              totals.forEachZone(
                  membership.groupsOf(point),
                  (inZone, groups) -> fold.add(dataset, point, inZone, groups));
              if (dataset == Dataset.READINGS) {
                meterFiles.add(point, totals::in);
                incidents.add(point, requireNonNull(passes.get(dataset)), totals::in);
              }
            }
            fold.flushIfFull();
          });
    }
    fold.flush();
  }

  /** A district's balance and night alarm need more days than are written. */
  private static IntFunction<Coverage> coverage(MeterPlan plan) {
    Coverage usual = Coverage.of(DaySet.of(plan.days()));
    Coverage wide =
        new Coverage(
            DistrictRows.nightsFor(plan.days()), DistrictRows.daysFor(plan.days()), new DaySet());
    return group -> {
      DatedMembers members = plan.dated().get(group);
      return members != null && members.hasInflow() ? wide : usual;
    };
  }
}
