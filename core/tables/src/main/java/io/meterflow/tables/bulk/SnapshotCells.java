package io.meterflow.tables.bulk;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HRegionFileSystem;
import org.apache.hadoop.hbase.regionserver.HStore;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.KeyValueHeap;
import org.apache.hadoop.hbase.regionserver.ScanInfo;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.regionserver.StoreFileScanner;
import org.apache.hadoop.hbase.regionserver.querymatcher.ScanQueryMatcher;
import org.apache.hadoop.hbase.regionserver.querymatcher.ScanQueryMatcher.MatchCode;
import org.apache.hadoop.hbase.regionserver.querymatcher.UserScanQueryMatcher;
import org.apache.hadoop.hbase.shaded.protobuf.ProtobufUtil;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.CommonFSUtils;

/**
 * Reads a snapshot's files. HBase merges them, and its matcher applies its rules for deletes,
 * versions and expiry, but only to the columns that are wanted. Its whole scanner would judge every
 * cell and build every row, which takes twice as long.
 */
final class SnapshotCells implements CellSource {
  private final Configuration conf;
  private final FileSystem fs;
  private final Path tableFolder;
  private final ColumnFamilyDescriptor family;
  private final List<RegionInfo> regions;

  SnapshotCells(Configuration conf, Snapshot.Restored snapshot, byte[] familyName)
      throws IOException {
    this.conf = conf;
    fs = snapshot.folder().getFileSystem(conf);
    Path described =
        SnapshotDescriptionUtils.getCompletedSnapshotDir(
            snapshot.name(), CommonFSUtils.getRootDir(conf));
    SnapshotManifest manifest =
        SnapshotManifest.open(
            conf, fs, described, SnapshotDescriptionUtils.readSnapshotInfo(fs, described));
    tableFolder =
        CommonFSUtils.getTableDir(snapshot.folder(), manifest.getTableDescriptor().getTableName());
    family = manifest.getTableDescriptor().getColumnFamily(familyName);
    regions =
        manifest.getRegionManifests().stream()
            .map(region -> ProtobufUtil.toRegionInfo(region.getRegionInfo()))
            // The daughters of a region that was split refer to its files.
            .filter(region -> !region.isSplitParent())
            .sorted(RegionInfo.COMPARATOR)
            .toList();
  }

  @Override
  public void read(byte[] startRow, byte[] stopRow, Visitor visitor) throws IOException {
    Scan scan = new Scan().withStartRow(startRow).withStopRow(stopRow);
    for (RegionInfo region : regions) {
      if (PrivateCellUtil.overlappingKeys(
          startRow, stopRow, region.getStartKey(), region.getEndKey())) {
        read(region, matcher(scan), visitor);
      }
    }
  }

  private ScanQueryMatcher matcher(Scan scan) throws IOException {
    long now = System.currentTimeMillis();
    long lifetime = HStore.determineTTLFromFamily(family);
    ScanInfo rules = new ScanInfo(conf, family, lifetime, 0, CellComparator.getInstance());
    return UserScanQueryMatcher.create(scan, rules, null, now - lifetime, now, null);
  }

  private void read(RegionInfo region, ScanQueryMatcher matcher, Visitor visitor)
      throws IOException {
    List<HStoreFile> files = filesOf(region);
    List<StoreFileScanner> scanners = List.of();
    try {
      scanners =
          StoreFileScanner.getScannersForStoreFiles(
              files,
              /* cacheBlocks= */ false,
              /* usePread= */ false,
              /* isCompaction= */ false,
              /* useDropBehind= */ false,
              /* readPt= */ Long.MAX_VALUE);
      for (StoreFileScanner scanner : scanners) {
        scanner.seek(matcher.getStartKey());
      }
      visitLive(new KeyValueHeap(scanners, CellComparator.getInstance()), matcher, visitor);
    } finally {
      scanners.forEach(StoreFileScanner::close);
      for (HStoreFile file : files) {
        file.closeStoreFile(/* evictOnClose= */ false);
      }
    }
  }

  private List<HStoreFile> filesOf(RegionInfo region) throws IOException {
    List<StoreFileInfo> files =
        HRegionFileSystem.openRegionFromFileSystem(
                conf, fs, tableFolder, region, /* readOnly= */ true)
            .getStoreFiles(family.getNameAsString());
    return files == null
        ? List.of()
        : files.stream()
            .map(file -> new HStoreFile(file, BloomType.NONE, CacheConfig.DISABLED))
            .toList();
  }

  private static void visitLive(KeyValueHeap cells, ScanQueryMatcher matcher, Visitor visitor)
      throws IOException {
    for (Cell cell = cells.next(); cell != null; cell = cells.next()) {
      if (cell.getTypeByte() == KeyValue.Type.Put.getCode() && !visitor.wants(cell)) {
        continue;
      }
      MatchCode verdict = matcher.match(cell);
      // That is its word for a cell of another row.
      if (verdict == MatchCode.DONE) {
        if (!matcher.moreRowsMayExistAfter(cell)) {
          return;
        }
        matcher.setToNewRow(cell);
        verdict = matcher.match(cell);
      }
      if (verdict == MatchCode.INCLUDE || verdict == MatchCode.INCLUDE_AND_SEEK_NEXT_COL) {
        visitor.visit(cell);
      }
    }
  }

  @Override
  public void close() {}
}
