package io.meterflow.tables.readings;

import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Reads the table by meter, for a task. Readings come the newest first. */
public final class ByMeterReader implements Closeable {
  /** A meter, and the time from which its readings are wanted. */
  public record Since(Md5 meter, long time) {}

  /** Receives the readings of the meter at an index. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int index, List<ReadingCells.Stored> readings) throws IOException;
  }

  private final CellSource source;
  private final ReadingCells cells;

  public ByMeterReader(Configuration task, TableSettings tables) throws IOException {
    source = CellSource.open(task, tables, tables.byMeter());
    cells = new ReadingCells(tables);
  }

  /** Visits each of some meters, which are given in the table's order. */
  public void readRecent(List<Since> meters, Visitor visitor) throws IOException {
    read(
        meters.stream()
            .map(since -> RowRanges.of(ReadingKeys.byMeter(since.meter, 0), endOf(since)))
            .toList(),
        visitor);
  }

  /** The readings that {@link #readRecent} left out. */
  public List<ReadingCells.Stored> readOlder(Since since) throws IOException {
    List<ReadingCells.Stored> older = new ArrayList<>();
    read(
        List.of(RowRanges.of(endOf(since), ReadingKeys.byMeter(since.meter, Long.MAX_VALUE))),
        (index, readings) -> older.addAll(readings));
    return older;
  }

  private byte[] endOf(Since since) {
    return ReadingKeys.byMeter(since.meter, cells.keys().bucketOf(since.time) + 1);
  }

  private void read(List<RowRange> ranges, Visitor visitor) throws IOException {
    ReadingDecoder decoder = new ReadingDecoder(cells);
    source.read(
        ranges,
        new CellSource.Visitor() {
          @Override
          public void visit(Cell cell) {
            decoder.add(ReadingKeys.bucketByMeter(cell), cell);
          }

          @Override
          public void endOfRange(int index) throws IOException {
            visitor.visit(index, decoder.take());
          }
        });
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
