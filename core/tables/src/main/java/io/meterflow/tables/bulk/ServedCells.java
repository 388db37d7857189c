package io.meterflow.tables.bulk;

import io.meterflow.tables.Tables;
import java.io.IOException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;

/** Reads through the region servers, and owns its connection. */
record ServedCells(Tables tables) implements CellSource {
  @Override
  public void read(byte[] startRow, byte[] stopRow, Visitor visitor) throws IOException {
    Scan scan =
        new Scan()
            .addFamily(tables.settings().familyBytes())
            .withStartRow(startRow)
            .withStopRow(stopRow)
            .setReadType(Scan.ReadType.STREAM)
            .setCacheBlocks(false);
    try (ResultScanner rows = tables.scan(tables.settings().byTime(), scan)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        for (Cell cell : row.rawCells()) {
          if (visitor.wants(cell)) {
            visitor.visit(cell);
          }
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    tables.close();
  }
}
