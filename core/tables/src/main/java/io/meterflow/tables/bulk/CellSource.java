package io.meterflow.tables.bulk;

import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Where a task gets a table's cells from: its region servers, or a snapshot's files. */
public interface CellSource extends Closeable {
  /** Receives the newest live cell of each column that it wants, in the table's order. */
  interface Visitor {
    /** The answer must be the same for all versions of a column. */
    default boolean wants(Cell cell) {
      return true;
    }

    void visit(Cell cell) throws IOException;

    /** Comes after the cells of the range at an index. It may read from the source itself. */
    default void endOfRange(int index) throws IOException {}
  }

  /** The ranges are in order and apart. Each includes its start row, and not its stop row. */
  void read(List<RowRange> ranges, Visitor visitor) throws IOException;

  /** Reads the snapshot that the task's job was given, or else the servers. */
  static CellSource open(Configuration task, TableSettings settings, TableName table)
      throws IOException {
    Optional<Snapshots.Restored> snapshot = Snapshots.of(task, table);
    return snapshot.isPresent()
        ? new SnapshotCells(task, snapshot.get(), settings.familyBytes())
        : new ServedCells(Tables.connect(task, settings), table);
  }
}
