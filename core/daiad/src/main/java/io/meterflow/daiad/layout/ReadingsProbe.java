package io.meterflow.daiad.layout;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Span;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;

/** Looks into the table by time through its servers, no further than it must. */
public final class ReadingsProbe {
  private static final int ROWS_PER_CALL = 100;

  private final Tables tables;
  private final List<Partition> partitions;
  private final ReadingKeys keys;
  private final ReadingDecoder decoder;

  public ReadingsProbe(Tables tables, List<Partition> partitions) {
    this.tables = tables;
    this.partitions = partitions;
    ReadingCells cells = new ReadingCells(tables.settings());
    keys = cells.keys();
    decoder = new ReadingDecoder(cells);
  }

  /**
   * Visits the readings, set aside or not, in the rows that overlap a span, until the visitor says
   * that it has enough. Returns whether it did.
   */
  public boolean probe(Span span, Predicate<ReadingCells.Stored> hasEnough) throws IOException {
    long newest = keys.bucketOf(span.end() - 1);
    long oldest = keys.bucketOf(span.start());
    // The newest bucket comes last, since most of it may lie after the span.
    for (long[] buckets : new long[][] {{newest + keys.span(), oldest}, {newest, newest}}) {
      for (Partition partition : buckets[0] <= buckets[1] ? partitions : List.<Partition>of()) {
        try (ResultScanner rows = scan(partition, buckets[0], buckets[1])) {
          for (Result row = rows.next(); row != null; row = rows.next()) {
            decoder.add(ReadingKeys.bucketByTime(row.rawCells()[0]), row);
            if (decoder.take().stream().anyMatch(hasEnough)) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  /** The number of meters in the first rows of each partition, of which it reads up to so many. */
  public long meters(int mostRows) throws IOException {
    Set<Md5> meters = new HashSet<>();
    for (Partition partition : partitions) {
      tables.forEachRow(
          tables.settings().byTime(),
          new Scan()
              .withStartRow(ReadingKeys.byTime(partition.number(), partition.newestBucket()))
              .withStopRow(
                  ReadingKeys.byTime(
                      partition.number(), partition.newestBucket() + 2L * keys.span()))
              .setFilter(new FirstKeyOnlyFilter())
              .setLimit(mostRows),
          row -> meters.add(ReadingKeys.meterByTime(row.rawCells()[0])));
    }
    return meters.size();
  }

  private ResultScanner scan(Partition partition, long newestBucket, long oldestBucket)
      throws IOException {
    return tables.scan(
        tables.settings().byTime(),
        new Scan()
            .addFamily(tables.settings().familyBytes())
            .withStartRow(ReadingKeys.byTime(partition.number(), newestBucket))
            .withStopRow(ReadingKeys.byTime(partition.number(), oldestBucket + 1))
            .setCaching(ROWS_PER_CALL));
  }
}
