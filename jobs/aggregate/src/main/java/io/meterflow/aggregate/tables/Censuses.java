package io.meterflow.aggregate.tables;

import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import io.meterflow.tables.state.DayCensus;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Counts the readings of each day that one task reads again in one zone, for the ledger. */
final class Censuses {
  private static final Listing LISTING = new Listing("census");

  private final ZonePlan plan;
  private final ZoneClock clock;
  private final Map<Integer, DayCensus> days = new HashMap<>();

  Censuses(ZonePlan plan) {
    this.plan = plan;
    clock = new ZoneClock(plan.zone());
  }

  static Listing.Writer writer(TaskAttemptContext task) {
    return LISTING.writer(task);
  }

  void add(MeterSeries series, LongArrayList timestamps) {
    int to;
    for (int from = 0; from < series.size(); from = to) {
      int day = clock.dayOf(series.time(from));
      long oldest = Long.MAX_VALUE;
      for (to = from; to < series.size() && clock.dayOf(series.time(to)) == day; to++) {
        oldest = Math.min(oldest, timestamps.getLong(to));
      }
      if (plan.reread().contains(day)) {
        days.merge(
            day,
            new DayCensus(to - from, series.time(from), series.time(to - 1), oldest),
            DayCensus::plus);
      }
    }
  }

  void writeTo(Listing.Writer out) {
    days.forEach(
        (day, census) ->
            out.add(new byte[1], census.pack(new Packer().text(plan.zone().getId()).signed(day))));
  }

  /** Adds up what a finished job's tasks counted, by zone and day. */
  static Map<ZoneId, Map<Integer, DayCensus>> read(Configuration conf, Path jobOutput)
      throws IOException {
    Map<ZoneId, Map<Integer, DayCensus>> all = new HashMap<>();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          all.computeIfAbsent(ZoneId.of(entry.text()), zone -> new HashMap<>())
              .merge((int) entry.signed(), DayCensus.unpack(entry), DayCensus::plus);
          return true;
        });
    return all;
  }
}
