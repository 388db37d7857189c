package io.meterflow.tables.bulk;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;

/** Takes the rows of one table from a task, in the order of their keys. */
public interface CellSink extends Closeable {
  /**
   * Writes the cells of one row, which are in the order of their qualifiers. Readers see all of its
   * puts or none.
   */
  void write(List<Cell> row) throws IOException;

  /** Says that the next row lies in another region. */
  default void endRegion() throws IOException {}
}
