package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.GroupFold;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.meters.Membership;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.DigestRanges;
import io.meterflow.tables.Md5;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.KeptTotals;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Owns a range of meters, with their raw readings and their kept totals. */
public final class TotalsReducer
    extends Reducer<BytesWritable, BytesWritable, LongWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
          try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables())) {
            reduceAll(plan, tables, task);
          }
        });
  }

  private void reduceAll(TablePlan plan, Tables tables, Context task)
      throws IOException, InterruptedException {
    int reducer = task.getTaskAttemptID().getTaskID().getId();
    long first = DigestRanges.firstPrefix(reducer, task.getNumReduceTasks());
    long end = DigestRanges.firstPrefix(reducer + 1, task.getNumReduceTasks());
    Membership membership = MemberFiles.MEMBERSHIP.load(task.getConfiguration());
    Map<Md5, String> members = membersIn(membership, first, end);
    GroupFold fold = new GroupFold(membership, plan.rankingLength(), task);
    Optional<StateTable> compared = TablePlan.stateOf(plan.compared(), tables);
    List<ZoneTotals> zones = new ArrayList<>();
    for (ZonePlan zone : plan.zones()) {
      zones.add(
          new ZoneTotals(
              plan.tables().dataset(),
              zone,
              new KeptTotals(tables, zone.zone(), zone.keptRange(), first, end, plan.stamp()),
              new Comparison(compared, zone, first, end),
              members,
              fold));
    }
    try (Listing.Writer censuses = Censuses.writer(task);
        Ungrouped ungrouped = new Ungrouped(membership, task)) {
      RawSeries raw = new RawSeries();
      while (task.nextKey()) {
        Md5 meter = Md5.read(task.getCurrentKey().getBytes(), 0);
        String serial = raw.join(task.getValues());
        ungrouped.check(
            members.getOrDefault(
                meter, serial.isEmpty() ? "the meter with digest " + meter : serial));
        for (ZoneTotals zone : zones) {
          zone.add(meter, raw.series(), raw.timestamps());
        }
      }
      for (ZoneTotals zone : zones) {
        zone.finish(censuses);
        zone.close();
      }
    }
    fold.flush();
  }

  private static Map<Md5, String> membersIn(
      Membership membership, long firstPrefix, long endPrefix) {
    Map<Md5, String> members = new HashMap<>();
    for (String serial : membership.serials()) {
      Md5 meter = Md5.of(serial);
      if (meter.prefix() >= firstPrefix && meter.prefix() < endPrefix) {
        members.put(meter, serial);
      }
    }
    return members;
  }
}
