package io.meterflow.daiad.layout;

import io.meterflow.engine.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads whole buckets of the table by time, for a task. */
public final class BucketReader implements Closeable {
  /** Receives the readings. */
  public interface Visitor {
    /** The serial is empty if the row has none. */
    void reading(Md5 meter, ReadingCells.Stored stored, Supplier<String> serial) throws IOException;

    /** Hears of a difference that is no finite float. */
    void unusable();
  }

  private final CellSource source;
  private final List<Partition> partitions;
  private final ReadingCells cells;

  public BucketReader(Configuration task, TableSettings tables, List<Partition> partitions) {
    source = new CellSource(task, tables, tables.byTime());
    this.partitions = partitions;
    cells = new ReadingCells(tables);
  }

  /** The buckets are given in the table's order. */
  public void read(long[] buckets, Visitor visitor) throws IOException {
    ReadingDecoder decoder = new ReadingDecoder(cells);
    for (Partition partition : partitions) {
      int to;
      for (int from = 0; from < buckets.length; from = to) {
        to = from + 1;
        while (to < buckets.length && buckets[to] - buckets[to - 1] == cells.keys().span()) {
          to++;
        }
        source.read(
            List.of(
                RowRanges.of(
                    ReadingKeys.byTime(partition.number(), buckets[from]),
                    ReadingKeys.byTime(partition.number(), buckets[to - 1] + 1))),
            row -> decode(row, decoder, visitor));
      }
    }
  }

  private void decode(Result row, ReadingDecoder decoder, Visitor visitor) throws IOException {
    Cell[] fields = row.rawCells();
    long bucket = ReadingKeys.bucketByTime(fields[0]);
    decoder.add(bucket, row);
    for (Cell cell : fields) {
      if (cells.fieldOf(cell) == ReadingCells.DIFFERENCE
          && Float.isNaN(ReadingCells.floatOf(cell))) {
        visitor.unusable();
      }
    }
    Md5 meter = ReadingKeys.meterByTime(fields[0]);
    for (ReadingCells.Stored stored : decoder.take()) {
      visitor.reading(meter, stored, () -> serialIn(fields));
    }
  }

  private String serialIn(Cell[] fields) {
    return Stream.of(fields)
        .filter(cell -> cells.fieldOf(cell) == ReadingCells.SERIAL)
        .map(cell -> Bytes.toString(CellUtil.cloneValue(cell)))
        .findAny()
        .orElse("");
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
