package io.meterflow.tables.readings;

import io.meterflow.meters.Span;
import io.meterflow.tables.Md5;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads the table by time. */
public final class ByTimeReader {
  private static final int RANGES_PER_SCAN = 20_000;
  private static final int ROWS_PER_PROBE = 200;

  /**
   * Receives differences; NaN for a cell that holds no finite float. Returns whether it wants more.
   */
  public interface Visitor {
    /** Starts a row of a meter. The serial is read only if it is asked for. */
    void row(Md5 meter, Supplier<String> serial);

    boolean difference(long time, float difference, long written);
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

  /**
   * Visits the rows that overlap some spans, for the meters whose {@link Md5#prefix} lies from one
   * up to another. Returns whether the visitor took them all.
   */
  public boolean readMeters(List<Span> spans, long firstPrefix, long endPrefix, Visitor visitor)
      throws IOException {
    long[] buckets =
        spans.stream()
            .flatMapToLong(
                span ->
                    LongStream.iterate(
                        keys.bucketOf(span.end() - 1),
                        bucket -> bucket <= keys.bucketOf(span.start()),
                        bucket -> bucket + keys.span()))
            .sorted()
            .distinct()
            .toArray();
    for (Partition partition : partitions) {
      int number = partition.number();
      List<RowRange> ranges =
          LongStream.of(buckets)
              .mapToObj(
                  bucket ->
                      new RowRange(
                          boundary(number, bucket, firstPrefix),
                          true,
                          boundary(number, bucket, endPrefix),
                          false))
              .toList();
      if (!scan(ranges, new Scan(), row -> visit(row, visitor))) {
        return false;
      }
    }
    return true;
  }

  private static byte[] boundary(int partition, long bucket, long prefix) {
    return prefix == Md5.PREFIXES
        ? ReadingKeys.byTime(partition, bucket + 1)
        : ReadingKeys.byTime(partition, bucket, Md5.firstWith(prefix));
  }

  /**
   * Visits the readings, set aside or not, in the rows that overlap a span, until the visitor says
   * that it has enough.
   */
  public void probe(Span span, Predicate<ReadingCells.Stored> hasEnough) throws IOException {
    long newest = keys.bucketOf(span.end() - 1);
    long oldest = keys.bucketOf(span.start());
    // The newest bucket comes last, since most of it may lie after the span.
    for (long[] buckets : new long[][] {{newest + 1, oldest + 1}, {newest, newest + 1}}) {
      for (Partition partition : buckets[0] < buckets[1] ? partitions : List.<Partition>of()) {
        RowRange range =
            new RowRange(
                ReadingKeys.byTime(partition.number(), buckets[0]),
                true,
                ReadingKeys.byTime(partition.number(), buckets[1]),
                false);
        if (!scan(
            List.of(range),
            new Scan().setCaching(ROWS_PER_PROBE),
            row ->
                cells.decode(ReadingKeys.bucketByTime(row.rawCells()[0]), row).stream()
                    .noneMatch(hasEnough))) {
          return;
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
      scan(
          ranges,
          new Scan(),
          row -> {
            RowId id =
                new RowId(
                    ReadingKeys.bucketByTime(row.rawCells()[0]),
                    ReadingKeys.meterByTime(row.rawCells()[0]));
            found
                .computeIfAbsent(id, absent -> new HashMap<>(2))
                .put(partition.number(), cells.decode(id.bucket, row));
            return true;
          });
    }
    return found;
  }

  private boolean scan(List<RowRange> ranges, Scan template, Predicate<Result> visitor)
      throws IOException {
    for (int from = 0; from < ranges.size(); from += RANGES_PER_SCAN) {
      List<RowRange> some =
          new ArrayList<>(ranges.subList(from, Math.min(ranges.size(), from + RANGES_PER_SCAN)));
      Scan scan =
          new Scan(template)
              .addFamily(family)
              .setCacheBlocks(false)
              .withStartRow(some.get(0).getStartRow())
              .withStopRow(some.get(some.size() - 1).getStopRow())
              .setFilter(new MultiRowRangeFilter(some));
      try (ResultScanner rows = source.open(scan)) {
        for (Result row = rows.next(); row != null; row = rows.next()) {
          if (!visitor.test(row)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean visit(Result row, Visitor visitor) {
    Cell[] all = row.rawCells();
    long bucket = ReadingKeys.bucketByTime(all[0]);
    visitor.row(ReadingKeys.meterByTime(all[0]), () -> serialOf(all));
    for (Cell cell : all) {
      if (cells.fieldOf(cell) == ReadingCells.DIFFERENCE
          && !visitor.difference(
              cells.secondOf(bucket, cell), ReadingCells.floatOf(cell), cell.getTimestamp())) {
        return false;
      }
    }
    return true;
  }

  private String serialOf(Cell[] row) {
    return Stream.of(row)
        .filter(cell -> cells.fieldOf(cell) == ReadingCells.SERIAL)
        .map(cell -> Bytes.toString(CellUtil.cloneValue(cell)))
        .findFirst()
        .orElseGet(() -> "the meter of row " + Bytes.toHex(CellUtil.cloneRow(row[0])));
  }
}
