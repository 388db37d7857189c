package io.meterflow.tables.readings;

import io.meterflow.meters.Span;
import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads single rows of the table by time. */
public final class ByTimeReader {
  private static final int RANGES_PER_SCAN = 20_000;
  private static final int ROWS_PER_PROBE = 100;

  /** A meter's row in a bucket, in whichever partition. */
  public record RowId(long bucket, Md5 meter) {}

  private final Tables tables;
  private final List<Partition> partitions;
  private final ReadingCells cells;
  private final ReadingKeys keys;
  private final byte[] family;

  public ByTimeReader(Tables tables, List<Partition> partitions) {
    this.tables = tables;
    this.partitions = partitions;
    cells = new ReadingCells(tables.settings());
    keys = cells.keys();
    family = tables.settings().familyBytes();
  }

  private Scan scan(Partition partition, long newestBucket, long oldestBucket) {
    return new Scan()
        .addFamily(family)
        .withStartRow(ReadingKeys.byTime(partition.number(), newestBucket))
        .withStopRow(ReadingKeys.byTime(partition.number(), oldestBucket + 1));
  }

  /**
   * Visits the readings, set aside or not, in the rows that overlap a span, until the visitor says
   * that it has enough.
   */
  public void probe(Span span, Predicate<ReadingCells.Stored> hasEnough) throws IOException {
    long newest = keys.bucketOf(span.end() - 1);
    long oldest = keys.bucketOf(span.start());
    // The newest bucket comes last, since most of it may lie after the span.
    for (long[] buckets : new long[][] {{newest + keys.span(), oldest}, {newest, newest}}) {
      for (Partition partition : buckets[0] <= buckets[1] ? partitions : List.<Partition>of()) {
        try (ResultScanner rows =
            tables.scan(
                tables.settings().byTime(),
                scan(partition, buckets[0], buckets[1]).setCaching(ROWS_PER_PROBE))) {
          for (Result row = rows.next(); row != null; row = rows.next()) {
            if (cells.decode(ReadingKeys.bucketByTime(row.rawCells()[0]), row).stream()
                .anyMatch(hasEnough)) {
              return;
            }
          }
        }
      }
    }
  }

  /**
   * The readings of some rows, which are given in the table's order, by the partition that holds
   * them.
   */
  public Map<RowId, Map<Integer, List<ReadingCells.Stored>>> readRows(List<RowId> wanted)
      throws IOException {
    Map<RowId, Map<Integer, List<ReadingCells.Stored>>> found = new HashMap<>();
    for (Partition partition : partitions) {
      List<RowRange> ranges =
          wanted.stream()
              .filter(row -> row.bucket >= partition.newestBucket())
              .map(row -> ReadingKeys.byTime(partition.number(), row.bucket, row.meter))
              .map(key -> new RowRange(key, true, Bytes.add(key, new byte[1]), false))
              .toList();
      scanRanges(
          ranges,
          row -> {
            RowId id =
                new RowId(
                    ReadingKeys.bucketByTime(row.rawCells()[0]),
                    ReadingKeys.meterByTime(row.rawCells()[0]));
            found
                .computeIfAbsent(id, absent -> new HashMap<>(2))
                .put(partition.number(), cells.decode(id.bucket, row));
          });
    }
    return found;
  }

  private void scanRanges(List<RowRange> ranges, Consumer<Result> visitor) throws IOException {
    for (int from = 0; from < ranges.size(); from += RANGES_PER_SCAN) {
      List<RowRange> some = ranges.subList(from, Math.min(ranges.size(), from + RANGES_PER_SCAN));
      Scan scan = RowRanges.confine(new Scan().addFamily(family), some);
      try (ResultScanner rows = tables.scan(tables.settings().byTime(), scan)) {
        for (Result row = rows.next(); row != null; row = rows.next()) {
          visitor.accept(row);
        }
      }
    }
  }
}
