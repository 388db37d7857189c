package io.meterflow.tables.readings;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.Span;
import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Reads the table by meter, for a task. Readings come the newest first. */
public final class ByMeterReader implements Closeable {
  /** A meter, and the time from which its readings are wanted. */
  public record Since(Md5 meter, long time) {
    public Since ever() {
      return new Since(meter, Span.of(DayRange.ALWAYS, ZoneOffset.UTC).start());
    }
  }

  /** Receives the readings of the meter at an index. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int index, List<ReadingCells.Stored> readings) throws IOException;
  }

  private final CellSource source;
  private final ReadingCells cells;

  public ByMeterReader(Configuration task, TableSettings tables) {
    source = new CellSource(task, tables, tables.byMeter());
    cells = new ReadingCells(tables);
  }

  /** Visits each of some meters, which are given in the table's order. */
  public void read(List<Since> meters, Visitor visitor) throws IOException {
    List<RowRange> ranges =
        meters.stream()
            .map(
                since ->
                    RowRanges.of(
                        ReadingKeys.byMeter(since.meter, 0),
                        ReadingKeys.byMeter(since.meter, cells.keys().bucketOf(since.time) + 1)))
            .toList();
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
