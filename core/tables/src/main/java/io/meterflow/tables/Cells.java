package io.meterflow.tables;

import io.meterflow.runtime.Unpacker;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellBuilder;
import org.apache.hadoop.hbase.CellBuilderFactory;
import org.apache.hadoop.hbase.CellBuilderType;

/** Makes cells. Each has a copy of its bytes, so the caller may reuse the arrays. */
public final class Cells {
  private Cells() {}

  public static Cell put(byte[] row, byte[] family, byte[] qualifier, long stamp, byte[] value) {
    return at(row, family, qualifier, stamp).setType(Cell.Type.Put).setValue(value).build();
  }

  /** Deletes a column's versions up to that timestamp. */
  public static Cell deletion(byte[] row, byte[] family, byte[] qualifier, long stamp) {
    return at(row, family, qualifier, stamp).setType(Cell.Type.DeleteColumn).build();
  }

  private static CellBuilder at(byte[] row, byte[] family, byte[] qualifier, long stamp) {
    return CellBuilderFactory.create(CellBuilderType.DEEP_COPY)
        .setRow(row)
        .setFamily(family)
        .setQualifier(qualifier)
        .setTimestamp(stamp);
  }

  public static Unpacker value(Cell cell) {
    return new Unpacker(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
  }
}
