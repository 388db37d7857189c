package io.meterflow.tables.bulk;

import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Reads through the region servers, and owns its connection. */
record ServedCells(Tables tables, TableName table) implements CellSource {
  private static final int RANGES_PER_SCAN = 20_000;

  @Override
  public void read(List<RowRange> ranges, Visitor visitor) throws IOException {
    for (int from = 0; from < ranges.size(); from += RANGES_PER_SCAN) {
      int to = Math.min(ranges.size(), from + RANGES_PER_SCAN);
      Scan scan = new Scan().addFamily(tables.settings().familyBytes()).setCacheBlocks(false);
      RowRanges.confine(scan, ranges.subList(from, to));
      try (ResultScanner rows = tables.scan(table, scan)) {
        Result row = rows.next();
        for (int index = from; index < to; index++) {
          RowRange range = ranges.get(index);
          for (; row != null && range.contains(row.getRow()); row = rows.next()) {
            visit(row, visitor);
          }
          visitor.endOfRange(index);
        }
      }
    }
  }

  private static void visit(Result row, Visitor visitor) throws IOException {
    for (Cell cell : row.rawCells()) {
      if (visitor.wants(cell)) {
        visitor.visit(cell);
      }
    }
  }

  @Override
  public void close() throws IOException {
    tables.close();
  }
}
