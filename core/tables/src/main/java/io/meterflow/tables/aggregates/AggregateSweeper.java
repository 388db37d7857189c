package io.meterflow.tables.aggregates;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Finds and removes the rows of an aggregate table that should no longer exist. */
public final class AggregateSweeper {
  private static final int RANGES_PER_SCAN = 10_000;

  /** A group's buckets of one granularity that overlap some days. */
  public record Rows(AggregateKeys group, Granularity granularity, DayRange days) {
    private RowRange range() {
      return new RowRange(
          group.row(granularity, days.firstBucket(granularity)),
          true,
          Bytes.add(group.row(granularity, days.lastBucket(granularity)), new byte[1]),
          false);
    }
  }

  private final Tables tables;

  private final long stamp;

  public AggregateSweeper(Tables tables, long stamp) {
    this.tables = tables;
    this.stamp = stamp;
  }

  /** Removes the rows among these that the run did not write, and returns how many. */
  public long removeUnwritten(Iterator<Rows> covered) throws IOException {
    long removed = 0;
    while (covered.hasNext()) {
      List<RowRange> ranges = new ArrayList<>();
      while (covered.hasNext() && ranges.size() < RANGES_PER_SCAN) {
        ranges.add(covered.next().range());
      }
      removed += removeOlder(RowRanges.confine(counts().setFilter(new KeyOnlyFilter()), ranges));
    }
    return removed;
  }

  /** Removes all rows of the groups that are not among these, and returns how many each had. */
  public SortedMap<Md5, Long> removeOtherGroups(Set<Md5> kept) throws IOException {
    SortedMap<Md5, Long> removed = new TreeMap<>();
    byte[] from = HConstants.EMPTY_START_ROW;
    while (true) {
      byte[] row;
      try (ResultScanner rows =
          tables.scan(
              tables.settings().aggregates(), counts().withStartRow(from).setOneRowLimit())) {
        Result first = rows.next();
        if (first == null) {
          return removed;
        }
        row = first.getRow();
      }
      if (row.length != AggregateKeys.BYTES) {
        throw new BadInputException(
            "The row "
                + Bytes.toHex(row)
                + " is not a row of aggregates. Check daiad.hbase.table.output.");
      }
      from = Bytes.add(Bytes.head(row, Md5.BYTES), new byte[] {-1});
      if (!kept.contains(Md5.read(row, 0))) {
        removed.put(Md5.read(row, 0), removeOlder(counts().withStartRow(row).withStopRow(from)));
      }
    }
  }

  /** The days for which a group has a total, and the timestamp of the newest of those rows. */
  public record Written(DaySet days, long newest) {}

  public Written daysOf(AggregateKeys group) throws IOException {
    RowRange all = new Rows(group, Granularity.DAY, DayRange.ALWAYS).range();
    DaySet days = new DaySet();
    long newest = 0;
    try (ResultScanner rows =
        tables.scan(
            tables.settings().aggregates(),
            new Scan()
                .addColumn(tables.settings().familyBytes(), AggregateCells.COUNT)
                .setCacheBlocks(false)
                .withStartRow(all.getStartRow())
                .withStopRow(all.getStopRow()))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        days.add(AggregateKeys.bucketOf(row.getRow()));
        newest = Math.max(newest, row.rawCells()[0].getTimestamp());
      }
    }
    return new Written(days, newest);
  }

  private Scan counts() {
    return new Scan()
        .addColumn(tables.settings().familyBytes(), AggregateCells.COUNT)
        .addColumn(tables.settings().familyBytes(), AggregateCells.EXACT)
        .setCacheBlocks(false);
  }

  private long removeOlder(Scan counts) throws IOException {
    long removed = 0;
    try (ResultScanner rows = tables.scan(tables.settings().aggregates(), counts);
        BufferedMutator deletes =
            tables.connection().getBufferedMutator(tables.settings().aggregates())) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        // A row that has lost its total keeps DAIAD's cells of an earlier run, until they go here.
        LongSummaryStatistics cells =
            Stream.of(row.rawCells()).mapToLong(Cell::getTimestamp).summaryStatistics();
        long written = cells.getMax();
        if (written > stamp) {
          throw new IOException(
              "The row "
                  + Bytes.toHex(row.getRow())
                  + " of "
                  + tables.settings().aggregates()
                  + " has the timestamp "
                  + Instant.ofEpochMilli(written)
                  + ", which hides this run's result. Stop the table's other writer or check its"
                  + " clock, and run the command again.");
        }
        if (cells.getMin() < stamp) {
          deletes.mutate(
              new Delete(row.getRow()).addFamily(tables.settings().familyBytes(), stamp - 1));
          removed += written < stamp ? 1 : 0;
        }
      }
    }
    return removed;
  }
}
