package io.meterflow.benchmarks;

import java.io.IOException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** One client that scans every cell of a table by time, and prints the sum of the differences. */
public final class ScanPeer {
  private static final long RESULT_BYTES = 16 << 20;

  private ScanPeer() {}

  public static void main(String[] arguments) throws IOException {
    double sum = 0;
    try (Connection hbase = ConnectionFactory.createConnection();
        Table table = hbase.getTable(TableName.valueOf(arguments[0]));
        ResultScanner rows = table.getScanner(everything())) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          if (cell.getQualifierArray()[cell.getQualifierOffset() + cell.getQualifierLength() - 1]
              == 'd') {
            sum += Bytes.toFloat(cell.getValueArray(), cell.getValueOffset());
          }
        }
      }
    }
    System.out.println(sum);
  }

  /** The server fills the next batch while the client reads this one. */
  static Scan everything() {
    return new Scan()
        .setCacheBlocks(false)
        .setMaxResultSize(RESULT_BYTES)
        .setReadType(Scan.ReadType.STREAM)
        .setAsyncPrefetch(true);
  }
}
