package io.meterflow.tables;

import io.meterflow.engine.Md5;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads many ranges of rows in one scan. */
public final class RowRanges {
  private RowRanges() {}

  /** The rows from one up to another. */
  public static RowRange of(byte[] startRow, byte[] stopRow) {
    return new RowRange(startRow, true, stopRow, false);
  }

  public static RowRange of(byte[] row) {
    return of(row, Bytes.add(row, new byte[1]));
  }

  /** A scan of the rows whose keys start with some bytes. */
  public static Scan startingWith(byte[] prefix) {
    int length = prefix.length;
    while (length > 0 && prefix[length - 1] == -1) {
      length--;
    }
    Scan scan = new Scan().withStartRow(prefix);
    return length == 0
        ? scan
        : scan.withStopRow(Bytes.unsignedCopyAndIncrement(Bytes.head(prefix, length)));
  }

  /** Confines a scan to one or more ranges, which may come in any order. */
  public static Scan confine(Scan scan, List<RowRange> ranges) {
    MultiRowRangeFilter filter = new MultiRowRangeFilter(new ArrayList<>(ranges));
    RowRange first = filter.getRowRanges().get(0);
    RowRange last = filter.getRowRanges().get(filter.getRowRanges().size() - 1);
    scan.withStartRow(first.getStartRow())
        .withStopRow(last.getStopRow(), last.isStopRowInclusive());
    if (ranges.size() == 1) {
      return scan;
    }
    return scan.setFilter(scan.hasFilter() ? new FilterList(filter, scan.getFilter()) : filter)
        // A stream would connect to its DataNode anew after every jump.
        .setReadType(Scan.ReadType.PREAD);
  }

  /** The rows whose keys are some bytes and a digest, for the digests with a range of prefixes. */
  public static Scan ofMeters(byte[] start, long firstPrefix, long endPrefix) {
    Scan scan =
        startingWith(start).withStartRow(Bytes.add(start, Md5.firstWith(firstPrefix).toBytes()));
    return endPrefix == Md5.PREFIXES
        ? scan
        : scan.withStopRow(Bytes.add(start, Md5.firstWith(endPrefix).toBytes()));
  }

  /** The digest with which a row's key ends. */
  public static Md5 digestOf(Result row) {
    return Md5.read(row.getRow(), row.getRow().length - Md5.BYTES);
  }
}
