package io.meterflow.daiad.imports;

import io.meterflow.meters.Series;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The {@link DayComparison} of each day in each zone. */
public final class DayComparisons {
  static final Listing LISTING = new Listing("days");

  private final Map<ZoneId, SortedMap<Integer, DayComparison>> zones = new HashMap<>();

  public SortedMap<Integer, DayComparison> in(ZoneId zone) {
    return zones.computeIfAbsent(zone, absent -> new TreeMap<>());
  }

  /**
   * Counts the readings with a difference, of which {@link Series.Attribute#UPDATED} is the
   * timestamp.
   */
  void add(ZoneId zone, ZoneClock clock, Series readings, Function<DayCount, DayComparison> side) {
    int to;
    for (int from = 0; from < readings.size(); from = to) {
      int day = clock.dayOf(readings.time(from));
      long count = 0;
      long oldest = Long.MAX_VALUE;
      for (to = from; to < readings.size() && clock.dayOf(readings.time(to)) == day; to++) {
        count += Double.isNaN(readings.difference(to)) ? 0 : 1;
        oldest = Math.min(oldest, readings.get(Series.Attribute.UPDATED, to));
      }
      add(
          zone,
          day,
          side.apply(new DayCount(count, readings.time(from), readings.time(to - 1), oldest)));
    }
  }

  void add(ZoneId zone, int day, DayComparison more) {
    in(zone).merge(day, more, DayComparison::plus);
  }

  void list(TaskAttemptContext task) throws IOException {
    try (Listing.Writer out = LISTING.writer(task)) {
      zones.forEach(
          (zone, days) ->
              days.forEach(
                  (day, counts) ->
                      out.add(
                          new byte[1], counts.pack(new Packer().text(zone.getId()).signed(day)))));
    }
  }

  /** Adds up what a finished job's tasks listed. */
  static DayComparisons read(Configuration conf, Path jobOutput) throws IOException {
    DayComparisons all = new DayComparisons();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          all.add(ZoneId.of(entry.text()), (int) entry.signed(), DayComparison.unpack(entry));
          return true;
        });
    return all;
  }
}
