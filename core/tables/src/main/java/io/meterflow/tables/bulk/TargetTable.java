package io.meterflow.tables.bulk;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.exceptions.DeserializationException;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.util.Bytes;

/** A table that a job writes to, as it was when the job started. */
public record TargetTable(
    TableName table, ColumnFamilyDescriptor family, List<byte[]> regionStarts) {

  static TargetTable of(Tables tables, TableName table) throws IOException {
    try (RegionLocator regions = tables.connection().getRegionLocator(table)) {
      return new TargetTable(
          table,
          tables.require(table, "It was dropped during the run."),
          List.of(regions.getStartKeys()));
    }
  }

  public int regionOf(byte[] row) {
    int found = Collections.binarySearch(regionStarts, row, Bytes.BYTES_COMPARATOR);
    return found >= 0 ? found : -found - 2;
  }

  /**
   * HFiles would pass by replication and encryption, and a prefix filter needs a parameter of its
   * own.
   */
  boolean takesPlainHFiles() {
    return family.getScope() == HConstants.REPLICATION_SCOPE_LOCAL
        && family.getEncryptionType() == null
        && family.getBloomFilterType() != BloomType.ROWPREFIX_FIXED_LENGTH;
  }

  void pack(Packer out) {
    out.text(table.getNameAsString())
        .bytes(ColumnFamilyDescriptorBuilder.toByteArray(family))
        .list(regionStarts, (start, packer) -> packer.bytes(start));
  }

  static TargetTable unpack(Unpacker in) {
    try {
      return new TargetTable(
          TableName.valueOf(in.text()),
          ColumnFamilyDescriptorBuilder.parseFrom(in.bytes()),
          in.list(Unpacker::bytes));
    } catch (DeserializationException unreadable) {
      throw new IllegalStateException(unreadable);
    }
  }
}
