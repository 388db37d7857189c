package io.meterflow.tables.readings;

import io.meterflow.tables.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Reads the differences in whole buckets of the table by time, for a task. */
public final class DifferenceReader implements Closeable {
  /** Receives differences; NaN for a cell that holds no finite float. */
  public interface Visitor {
    /** Returns whether it lacks the meter's serial. */
    boolean difference(Md5 meter, long time, float difference, long written) throws IOException;

    /** The serial of the last difference's meter, if that was asked for and is stored. */
    void serial(String serial);
  }

  private final CellSource source;
  private final List<Partition> partitions;
  private final ReadingCells cells;

  public DifferenceReader(Configuration task, TableSettings tables, List<Partition> partitions) {
    source = new CellSource(task, tables, tables.byTime());
    this.partitions = partitions;
    cells = new ReadingCells(tables);
  }

  /** The buckets are given in the table's order. */
  public void read(long[] buckets, Visitor visitor) throws IOException {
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
            new Fields(visitor));
      }
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private final class Fields implements CellSource.Visitor {
    private final Visitor visitor;
    private @Nullable Md5 unnamed;

    Fields(Visitor visitor) {
      this.visitor = visitor;
    }

    @Override
    public void visit(Cell cell) throws IOException {
      byte field = cells.fieldOf(cell);
      if (field == ReadingCells.DIFFERENCE) {
        long bucket = ReadingKeys.bucketByTime(cell);
        Md5 meter = ReadingKeys.meterByTime(cell);
        boolean lacksSerial =
            visitor.difference(
                meter,
                cells.secondOf(bucket, cell),
                ReadingCells.floatOf(cell),
                cell.getTimestamp());
        unnamed = lacksSerial ? meter : null;
      } else if (field == ReadingCells.SERIAL
          && unnamed != null
          && unnamed.equals(ReadingKeys.meterByTime(cell))) {
        visitor.serial(Bytes.toString(CellUtil.cloneValue(cell)));
        unnamed = null;
      }
    }
  }
}
