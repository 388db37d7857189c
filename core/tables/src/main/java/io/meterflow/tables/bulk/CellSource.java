package io.meterflow.tables.bulk;

import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;

/** Where the cells of the table by time come from: its region servers, or a snapshot's files. */
public interface CellSource extends Closeable {
  /** Receives the newest live cell of each column that it wants, in the table's order. */
  interface Visitor {
    /** The answer must be the same for all versions of a column. */
    boolean wants(Cell cell);

    void visit(Cell cell) throws IOException;
  }

  /** Reads from one row up to another. */
  void read(byte[] startRow, byte[] stopRow, Visitor visitor) throws IOException;

  /** For a task: the snapshot that its job was given, or else the servers. */
  static CellSource open(Configuration conf, TableSettings settings) throws IOException {
    Optional<Snapshot.Restored> snapshot = Snapshot.of(conf);
    return snapshot.isPresent()
        ? new SnapshotCells(conf, snapshot.get(), settings.familyBytes())
        : new ServedCells(Tables.connect(conf, settings));
  }
}
