package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.GroupFold;
import io.meterflow.aggregate.fold.Ungrouped;
import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Listing;
import io.meterflow.tables.Md5;
import io.meterflow.tables.Tables;
import io.meterflow.tables.bulk.Snapshot;
import io.meterflow.tables.readings.ByTimeReader;
import io.meterflow.tables.state.KeptTotals;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * One task's work on a range of meters: raw rows into kept totals, and both into the groups'
 * partials.
 */
final class RangeTotals {
  private final TablePlan plan;
  private final Tables tables;
  private final TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task;
  private final Membership membership;
  private final GroupFold fold;
  private final Map<Md5, String> members = new HashMap<>();
  private final MeterSeries series = new MeterSeries();
  private final LongArrayList timestamps = new LongArrayList();

  RangeTotals(
      TablePlan plan,
      Tables tables,
      TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task) {
    this.plan = plan;
    this.tables = tables;
    this.task = task;
    membership = MemberFiles.MEMBERSHIP.load(task.getConfiguration());
    fold = new GroupFold(membership, plan.rankingLength(), task);
  }

  void total(long first, long end) throws IOException, InterruptedException {
    for (String serial : membership.serials()) {
      Md5 meter = Md5.of(serial);
      if (meter.prefix() >= first && meter.prefix() < end) {
        members.put(meter, serial);
      }
    }
    try (Listing.Writer censuses = Censuses.writer(task);
        Ungrouped ungrouped = new Ungrouped(membership, task)) {
      // A range with more readings than the client expected is done in halves.
      long width = end - first;
      for (long from = first; from < end; ) {
        long to = Math.min(end, from + width);
        if (totalIfItFits(from, to, censuses, ungrouped)) {
          from = to;
        } else if (width == 1) {
          throw new BadInputException(
              "One meter has more readings than fit in a task's memory. Aggregate a year at a time"
                  + " with --from and --to, or give Java more.");
        } else {
          width = (width + 1) / 2;
        }
      }
    }
    fold.flush();
  }

  private boolean totalIfItFits(long first, long end, Listing.Writer censuses, Ungrouped ungrouped)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    RawReadings raw =
        new RawReadings(
            Engine.taskHeapBytes(conf) / 2 / RawReadings.BYTES_EACH,
            members::containsKey,
            task::progress);
    List<Span> spans = plan.zones().stream().flatMap(ZonePlan::rawSpans).toList();
    if (!new ByTimeReader(Snapshot.source(conf, tables), plan.tables(), plan.partitions())
        .readMeters(spans, first, end, raw)) {
      return false;
    }
    List<Md5> meters = raw.finish();
    raw.strangers().forEach(ungrouped::check);
    task.getCounter(TableCount.UNUSABLE_CELLS).increment(raw.unusable());
    for (ZonePlan zone : plan.zones()) {
      try (KeptTotals kept =
          new KeptTotals(tables, zone.zone(), zone.keptRange(), first, end, plan.stamp())) {
        totalInZone(zone, raw, meters, kept).writeTo(censuses);
      }
    }
    return true;
  }

  private Censuses totalInZone(ZonePlan zone, RawReadings raw, List<Md5> meters, KeptTotals kept)
      throws IOException, InterruptedException {
    Coverage coverage = zone.coverage();
    ZoneClock clock = new ZoneClock(zone.zone());
    Censuses censuses = new Censuses(zone);
    int next = 0;
    while (next < meters.size() || kept.peek().isPresent()) {
      boolean hasRaw =
          next < meters.size()
              && kept.peek().orElse(meters.get(next)).compareTo(meters.get(next)) >= 0;
      Md5 meter = hasRaw ? meters.get(next++) : kept.peek().orElseThrow();
      raw.fill(meter, series, timestamps);
      censuses.add(series, timestamps);
      BucketTotals hours = BucketTotals.hoursOf(series, clock);
      BucketTotals days =
          kept.update(
              meter, zone.reread(), hours.rollUp(Granularity.DAY).filter(zone.reread()::contains));
      String serial = members.get(meter);
      if (serial != null) {
        fold.add(
            plan.tables().dataset(),
            serial,
            zone.zone(),
            BucketTotals.atEveryGranularity(hours, days).stream().map(coverage::select).toList());
        fold.flushIfFull();
      }
      task.progress();
    }
    return censuses;
  }
}
