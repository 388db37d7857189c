package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.MergeJob;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.MeterTotalling;
import io.meterflow.engine.plan.ZonePlan;
import io.meterflow.meters.Membership;
import io.meterflow.readings.members.LookAlikes;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.DayTotals;
import io.meterflow.tables.store.RemovalRows;
import io.meterflow.tables.store.StoreCells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Takes a range of meters from the store, through the pass, into day totals and groups. */
public final class StoreMapper
    extends Mapper<LongWritable, LongWritable, LongWritable, BytesWritable> {
  @Override
  protected void map(LongWritable first, LongWritable end, Context task)
      throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
          try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables())) {
            total(plan, tables, first.get(), end.get(), task);
          }
        });
  }

  private static void total(
      TablePlan plan,
      Tables tables,
      long first,
      long end,
      TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task)
      throws IOException, InterruptedException {
    Membership members = MemberFiles.MEMBERSHIP.load(task.getConfiguration());
    StoreCells cells = new StoreCells(tables, plan.run().own());
    MeterTotalling totalling =
        new MeterTotalling(
            plan.run(),
            members,
            cells,
            new StoreCells(tables.sibling(plan.compared()), plan.run().compared()),
            Engine.taskHeapBytes(task.getConfiguration()),
            MergeJob.sinkOf(task));
    SortedMap<Md5, String> meters = cells.meters(first, end);
    if (meters.containsValue("")) {
      members.serials().forEach(serial -> meters.replace(Md5.of(serial), serial));
    }
    meters
        .values()
        .forEach(
            LookAlikes.checkOfUndeclared(
                plan.run().meters().own(plan.run().own(), plan.run().own().latest())));
    meters.putAll(Md5.within(plan.run().meters().points(), first, end));
    List<DayTotals> zones = new ArrayList<>();
    for (ZonePlan zone : plan.run().zones()) {
      zones.add(
          new DayTotals(tables, zone, plan.run().rules().asDaiad(), first, end, plan.stamp()));
    }
    try (Ungrouped ungrouped = new Ungrouped(members, task)) {
      for (Map.Entry<Md5, String> meter : meters.entrySet()) {
        String serial =
            meter.getValue().isEmpty()
                ? "the meter with digest " + meter.getKey()
                : meter.getValue();
        List<MeterTotalling.KeptDays> kept = new ArrayList<>(zones.size());
        long bytes = 0;
        for (DayTotals zone : zones) {
          DayTotals.Meter totals = zone.of(meter.getKey());
          kept.add(totals);
          bytes += totals.bytes();
        }
        totalling.add(meter.getKey(), serial, kept, bytes, () -> ungrouped.check(serial));
        MapProgress.advance(task, 1);
      }
      if (first == 0) {
        new RemovalRows(tables).forEachPart(totalling::add);
      }
      task.getCounter(TableCount.READINGS).increment(totalling.finish());
    }
    for (DayTotals zone : zones) {
      zone.close();
    }
  }
}
