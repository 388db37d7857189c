package io.meterflow.tables.readings;

import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads the table by meter. Readings come the newest first. */
public final class ByMeterReader implements Closeable {
  /** A meter, and the time from which its readings are wanted. */
  public record Since(Md5 meter, long time) {}

  /** Receives the readings of the meter at an index. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int index, List<ReadingCells.Stored> readings) throws IOException;
  }

  private final Table table;
  private final ReadingCells cells;
  private final byte[] family;

  public ByMeterReader(Tables tables) throws IOException {
    table = tables.table(tables.settings().byMeter());
    cells = new ReadingCells(tables.settings());
    family = tables.settings().familyBytes();
  }

  /** Visits each of some meters, which are given in the table's order, in one scan. */
  public void readRecent(List<Since> meters, Visitor visitor) throws IOException {
    List<RowRange> ranges =
        meters.stream()
            .map(
                since ->
                    new RowRange(ReadingKeys.byMeter(since.meter, 0), true, endOf(since), false))
            .toList();
    Scan scan = RowRanges.confine(new Scan().addFamily(family).setCacheBlocks(false), ranges);
    try (ResultScanner rows = table.getScanner(scan)) {
      Result row = rows.next();
      for (int index = 0; index < meters.size(); index++) {
        List<ReadingCells.Stored> readings = new ArrayList<>();
        for (;
            row != null && Md5.read(row.getRow(), 0).equals(meters.get(index).meter);
            row = rows.next()) {
          readings.addAll(decode(row));
        }
        visitor.visit(index, readings);
      }
    }
  }

  /** The readings that {@link #readRecent} left out. */
  public List<ReadingCells.Stored> readOlder(Since since) throws IOException {
    List<ReadingCells.Stored> readings = new ArrayList<>();
    try (ResultScanner rows =
        table.getScanner(scan(endOf(since), ReadingKeys.byMeter(since.meter, Long.MAX_VALUE)))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        readings.addAll(decode(row));
      }
    }
    return readings;
  }

  private byte[] endOf(Since since) {
    return ReadingKeys.byMeter(since.meter, cells.keys().bucketOf(since.time) + 1);
  }

  private Scan scan(byte[] start, byte[] stop) {
    return new Scan().addFamily(family).withStartRow(start).withStopRow(stop).setCacheBlocks(false);
  }

  private List<ReadingCells.Stored> decode(Result row) {
    return cells.decode(Bytes.toLong(row.getRow(), Md5.BYTES), row);
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
