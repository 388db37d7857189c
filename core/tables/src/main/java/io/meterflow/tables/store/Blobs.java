package io.meterflow.tables.store;

import io.meterflow.runtime.Packer;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.filter.ColumnPrefixFilter;

/** Values that may be too large for one cell. Each has a one-letter name within its row. */
final class Blobs {
  /** HBase refuses a cell of over 10 MB. */
  private static final int CHUNK_BYTES = 4 << 20;

  private Blobs() {}

  /** The last chunk is never full, which tells it from those of an earlier, longer value. */
  static Put add(Put put, byte name, byte[] value) {
    for (int chunk = 0; chunk <= value.length / CHUNK_BYTES; chunk++) {
      int from = chunk * CHUNK_BYTES;
      put.addColumn(
          Store.FAMILY,
          qualifier(name, chunk),
          Arrays.copyOfRange(value, from, Math.min(value.length, from + CHUNK_BYTES)));
    }
    return put;
  }

  static Optional<byte[]> read(Result row, byte name) {
    Packer whole = new Packer();
    for (int chunk = 0; ; chunk++) {
      byte[] part = row.getValue(Store.FAMILY, qualifier(name, chunk));
      if (part == null) {
        return Optional.empty();
      }
      whole.append(part, 0, part.length);
      if (part.length < CHUNK_BYTES) {
        return Optional.of(whole.toByteArray());
      }
    }
  }

  /** Picks one value of a row. */
  static ColumnPrefixFilter only(byte name) {
    return new ColumnPrefixFilter(new byte[] {name});
  }

  private static byte[] qualifier(byte name, int chunk) {
    return new byte[] {name, (byte) chunk};
  }
}
