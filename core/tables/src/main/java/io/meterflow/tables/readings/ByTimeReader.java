package io.meterflow.tables.readings;

import io.meterflow.meters.Span;
import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.RowSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads the table by time. */
public final class ByTimeReader {
  private static final int RANGES_PER_SCAN = 20_000;
  private static final int ROWS_PER_PROBE = 100;

  /** Receives rows, each with its differences; NaN for a cell that holds no finite float. */
  public interface Visitor {
    /** Starts a row of a meter. The serial is read only if it is asked for. */
    void row(Md5 meter, Supplier<String> serial) throws IOException;

    void difference(long time, float difference, long written);
  }

  /** A meter's row in a bucket, in whichever partition. */
  public record RowId(long bucket, Md5 meter) {}

  private final RowSource source;
  private final List<Partition> partitions;
  private final ReadingCells cells;
  private final ReadingKeys keys;
  private final byte[] family;

  public ByTimeReader(RowSource source, TableSettings tables, List<Partition> partitions) {
    this.source = source;
    this.partitions = partitions;
    cells = new ReadingCells(tables);
    keys = cells.keys();
    family = tables.familyBytes();
  }

  /** Visits all rows of some buckets, which are given in the table's order. */
  public void readBuckets(long[] buckets, Visitor visitor) throws IOException {
    for (Partition partition : partitions) {
      int to;
      for (int from = 0; from < buckets.length; from = to) {
        to = from + 1;
        while (to < buckets.length && buckets[to] - buckets[to - 1] == keys.span()) {
          to++;
        }
        try (ResultScanner rows =
            source.open(
                scan(partition, buckets[from], buckets[to - 1])
                    .setReadType(Scan.ReadType.STREAM)
                    .setCacheBlocks(false))) {
          for (Result row = rows.next(); row != null; row = rows.next()) {
            visit(row.rawCells(), visitor);
          }
        }
      }
    }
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
            source.open(scan(partition, buckets[0], buckets[1]).setCaching(ROWS_PER_PROBE))) {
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
      try (ResultScanner rows = source.open(scan)) {
        for (Result row = rows.next(); row != null; row = rows.next()) {
          visitor.accept(row);
        }
      }
    }
  }

  private void visit(Cell[] row, Visitor visitor) throws IOException {
    long bucket = ReadingKeys.bucketByTime(row[0]);
    visitor.row(ReadingKeys.meterByTime(row[0]), () -> serialOf(row));
    for (Cell cell : row) {
      if (cells.fieldOf(cell) == ReadingCells.DIFFERENCE) {
        visitor.difference(
            cells.secondOf(bucket, cell), ReadingCells.floatOf(cell), cell.getTimestamp());
      }
    }
  }

  private String serialOf(Cell[] row) {
    return Stream.of(row)
        .filter(cell -> cells.fieldOf(cell) == ReadingCells.SERIAL)
        .map(cell -> Bytes.toString(CellUtil.cloneValue(cell)))
        .findFirst()
        .orElseGet(() -> "the meter of row " + Bytes.toHex(CellUtil.cloneRow(row[0])));
  }
}
