package io.meterflow.tables.bulk;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.KeyValueHeap;
import org.apache.hadoop.hbase.regionserver.ScanInfo;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.regionserver.StoreFileScanner;
import org.apache.hadoop.hbase.regionserver.querymatcher.ScanQueryMatcher;
import org.apache.hadoop.hbase.regionserver.querymatcher.ScanQueryMatcher.MatchCode;
import org.apache.hadoop.hbase.regionserver.querymatcher.UserScanQueryMatcher;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of one region. HBase merges them, and its matcher applies its rules for deletes,
 * versions and expiry, but only to the columns that are wanted. Its whole scanner would judge every
 * cell and build every row, which takes half as long again.
 */
final class RegionCells implements Closeable {
  private static final CellComparator ORDER = CellComparator.getInstance();

  private final List<HStoreFile> files;

  private final ScanQueryMatcher matcher;
  private List<StoreFileScanner> scanners = List.of();
  private @Nullable KeyValueHeap merged;

  /** The last key that was passed over. All cells after it are still to come. */
  private Cell passed = KeyValue.LOWESTKEY;

  RegionCells(
      Configuration conf,
      ColumnFamilyDescriptor family,
      List<StoreFileInfo> stored,
      CacheConfig cache)
      throws IOException {
    long now = System.currentTimeMillis();
    long lifetime = HStore.determineTTLFromFamily(family);
    ScanInfo rules = new ScanInfo(conf, family, lifetime, 0, ORDER);
    matcher = UserScanQueryMatcher.create(new Scan(), rules, null, now - lifetime, now, null);
    files = stored.stream().map(file -> new HStoreFile(file, BloomType.NONE, cache)).toList();
  }

  void read(byte[] startRow, byte[] stopRow, CellSource.Visitor visitor) throws IOException {
    KeyValueHeap cells = from(startRow);
    matcher.clearCurrentRow();
    Cell last = passed;
    for (Cell cell = cells.peek(); cell != null; last = cells.next(), cell = cells.peek()) {
      if (!CellUtil.isDelete(cell) && !visitor.wants(cell)) {
        continue;
      }
      MatchCode verdict = matcher.match(cell);
      // That is its word for a cell of another row.
      if (verdict == MatchCode.DONE) {
        if (ORDER.compareRows(cell, stopRow, 0, stopRow.length) >= 0) {
          break;
        }
        matcher.setToNewRow(cell);
        verdict = matcher.match(cell);
      }
      if (verdict == MatchCode.INCLUDE || verdict == MatchCode.INCLUDE_AND_SEEK_NEXT_COL) {
        visitor.visit(cell);
      }
    }
    passed = last;
  }

  /** Going on from where the files stand spares a read of their indexes and blocks. */
  private KeyValueHeap from(byte[] row) throws IOException {
    Cell start = PrivateCellUtil.createFirstOnRow(row);
    if (merged != null && ORDER.compareRows(passed, start) < 0) {
      merged.reseek(start);
    } else {
      // A scanner of half a file cannot go back once it has reached its end.
      scanners.forEach(StoreFileScanner::close);
      scanners =
          StoreFileScanner.getScannersForStoreFiles(
              files,
              /* cacheBlocks= */ false,
              /* usePread= */ false,
              /* isCompaction= */ false,
              /* useDropBehind= */ false,
              /* readPt= */ Long.MAX_VALUE);
      for (StoreFileScanner scanner : scanners) {
        scanner.seek(start);
      }
      merged = new KeyValueHeap(scanners, ORDER);
    }
    passed = start;
    return merged;
  }

  @Override
  public void close() throws IOException {
    scanners.forEach(StoreFileScanner::close);
    for (HStoreFile file : files) {
      file.closeStoreFile(/* evictOnClose= */ false);
    }
  }
}
