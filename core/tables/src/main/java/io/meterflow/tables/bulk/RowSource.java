package io.meterflow.tables.bulk;

import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/** Where the rows of a table come from: its region servers, or a snapshot's files. */
@FunctionalInterface
public interface RowSource extends Closeable {
  ResultScanner open(Scan scan) throws IOException;

  @Override
  default void close() throws IOException {}

  /** Closing this source leaves the connection open. */
  static RowSource live(Tables tables, TableName name) {
    return scan -> {
      try (Table table = tables.table(name)) {
        return table.getScanner(scan);
      }
    };
  }
}
