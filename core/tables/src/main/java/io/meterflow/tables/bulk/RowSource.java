package io.meterflow.tables.bulk;

import org.apache.hadoop.hbase.client.Table;

/** Where the rows of a table come from: its region servers, or a snapshot's files. */
@FunctionalInterface
public interface RowSource {
  ResultScanner open(Scan scan) throws IOException;

  static RowSource live(Tables tables, TableName name) {
    return scan -> {
      try (Table table = tables.table(name)) {
        return table.getScanner(scan);
      }
    };
  }
}
