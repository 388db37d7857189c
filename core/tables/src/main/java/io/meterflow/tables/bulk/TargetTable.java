package io.meterflow.tables.bulk;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A table that a job writes to, as it was when the job started.
 *
 * @param folder the name of its files in the job's output
 */
public record TargetTable(TableName table, String folder, List<byte[]> regionStarts) {
  static TargetTable of(Tables tables, TableName table, String folder) throws IOException {
    try (RegionLocator regions = tables.connection().getRegionLocator(table)) {
      return new TargetTable(table, folder, List.of(regions.getStartKeys()));
    }
  }

  public int regionOf(byte[] row) {
    int found = Collections.binarySearch(regionStarts, row, Bytes.BYTES_COMPARATOR);
    return found >= 0 ? found : -found - 2;
  }

  /** Whether a cell lies in a later region than that one. */
  boolean isPast(int region, Cell cell) {
    if (region + 1 == regionStarts.size()) {
      return false;
    }
    byte[] end = regionStarts.get(region + 1);
    return Bytes.compareTo(
            end, 0, end.length, cell.getRowArray(), cell.getRowOffset(), cell.getRowLength())
        <= 0;
  }

  void pack(Packer out) {
    out.text(table.getNameAsString())
        .text(folder)
        .list(regionStarts, (start, packer) -> packer.bytes(start));
  }

  static TargetTable unpack(Unpacker in) {
    return new TargetTable(TableName.valueOf(in.text()), in.text(), in.list(Unpacker::bytes));
  }
}
