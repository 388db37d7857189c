package io.meterflow.daiad.layout;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.io.TimeRange;

/** Finds the local days on which the table by time has cells, with a seek or two for each day. */
public final class DayFinder {
  private static final int ROWS_PER_CALL = 5000;

  private record Bucket(int partition, long bucket, Scan template) {}

  private final Tables tables;
  private final Span span;
  private final ReadingCells cells;
  private final ReadingKeys keys;
  private final Map<ZoneId, DaySet> found = new HashMap<>();
  private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();

  private DayFinder(Tables tables, Collection<ZoneId> zones, Span span) {
    this.tables = tables;
    this.span = span;
    cells = new ReadingCells(tables.settings());
    keys = cells.keys();
    for (ZoneId zone : zones) {
      found.put(zone, new DaySet());
      clocks.put(zone, new ZoneClock(zone));
    }
  }

  /** The days within a span that have readings now, and perhaps the day on either side. */
  public static Map<ZoneId, DaySet> withReadings(
      Tables tables, List<Partition> partitions, Collection<ZoneId> zones, Span span)
      throws IOException {
    return new DayFinder(tables, zones, span).find(partitions, List.of(new Scan()));
  }

  /** The days whose cells were written or deleted at some times. */
  public static Map<ZoneId, DaySet> changed(
      Tables tables, List<Partition> partitions, Collection<ZoneId> zones, List<TimeRange> times)
      throws IOException {
    List<Scan> templates = new ArrayList<>();
    for (TimeRange time : times) {
      templates.add(new Scan().setRaw(true).setTimeRange(time.getMin(), time.getMax()));
    }
    return new DayFinder(tables, zones, Span.PLAUSIBLE).find(partitions, templates);
  }

  private Map<ZoneId, DaySet> find(List<Partition> partitions, List<Scan> templates)
      throws IOException {
    try (Table table = tables.table(tables.settings().byTime())) {
      List<Bucket> astride = new ArrayList<>();
      for (Scan template : found.isEmpty() ? List.<Scan>of() : templates) {
        for (Partition partition : partitions) {
          skipThrough(table, partition.number(), template, astride);
        }
      }
      // A bucket that lies across midnight is read in full only if nothing else has settled both
      // days.
      for (Bucket bucket : astride) {
        if (!isSettled(bucket.bucket)) {
          try (ResultScanner rows =
              table.getScanner(
                  scan(bucket.template, bucket.partition, bucket.bucket, bucket.bucket)
                      .setCaching(ROWS_PER_CALL))) {
            for (Result row = rows.next();
                row != null && !isSettled(bucket.bucket);
                row = rows.next()) {
              mark(row);
            }
          }
        }
      }
    }
    return found;
  }

  private void skipThrough(Table table, int partition, Scan template, List<Bucket> astride)
      throws IOException {
    long oldest = keys.bucketOf(span.start());
    long next = keys.bucketOf(span.end() - 1);
    while (next <= oldest) {
      try (ResultScanner rows =
          table.getScanner(scan(template, partition, next, oldest).setOneRowLimit())) {
        Result row = rows.next();
        if (row == null) {
          return;
        }
        next = mark(row);
      }
      astride.add(new Bucket(partition, next, template));
      do {
        next += keys.span();
      } while (isSettled(next));
    }
  }

  private Scan scan(Scan template, int partition, long newest, long oldest) throws IOException {
    return new Scan(template)
        .addFamily(tables.settings().familyBytes())
        .setFilter(new KeyOnlyFilter())
        .withStartRow(ReadingKeys.byTime(partition, newest))
        .withStopRow(ReadingKeys.byTime(partition, oldest + 1));
  }

  /** Marks the days of a row's cells, and returns its bucket. */
  private long mark(Result row) {
    long bucket = ReadingKeys.bucketByTime(row.rawCells()[0]);
    for (Cell cell : row.rawCells()) {
      if (cell.getQualifierLength() == 0) {
        // The whole row was deleted.
        mark(keys.secondAt(bucket, keys.span() - 1), keys.secondAt(bucket, 0));
      } else if (cells.fieldOf(cell) == ReadingCells.DIFFERENCE) {
        mark(cells.secondOf(bucket, cell), cells.secondOf(bucket, cell));
      }
    }
    return bucket;
  }

  private void mark(long firstSecond, long lastSecond) {
    clocks.forEach(
        (zone, clock) -> {
          int first = clock.dayOf(firstSecond);
          int last = clock.dayOf(lastSecond);
          requireNonNull(found.get(zone)).add(Math.min(first, last), Math.max(first, last));
        });
  }

  private boolean isSettled(long bucket) {
    return clocks.entrySet().stream()
        .allMatch(
            zone ->
                IntStream.rangeClosed(
                        zone.getValue().dayOf(keys.secondAt(bucket, keys.span() - 1)),
                        zone.getValue().dayOf(keys.secondAt(bucket, 0)))
                    .allMatch(requireNonNull(found.get(zone.getKey()))::contains));
  }
}
