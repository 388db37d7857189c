package io.meterflow.tables.bulk;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.io.hfile.BlockCache;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.IndexOnlyLruBlockCache;
import org.apache.hadoop.hbase.regionserver.HRegionFileSystem;
import org.apache.hadoop.hbase.regionserver.StoreFileInfo;
import org.apache.hadoop.hbase.shaded.protobuf.ProtobufUtil;
import org.apache.hadoop.hbase.snapshot.SnapshotDescriptionUtils;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot's files, with one region open at a time. */
final class SnapshotCells implements CellSource {
  private static final long INDEX_BYTES = 16 << 20;

  private final Configuration conf;
  private final FileSystem fs;
  private final Path tableFolder;
  private final ColumnFamilyDescriptor family;

  private final NavigableMap<byte[], RegionInfo> regions = new TreeMap<>(Bytes.BYTES_COMPARATOR);

  /** Every seek goes through the indexes of the files. */
  private final BlockCache indexes;

  private @Nullable RegionInfo openRegion;
  private @Nullable RegionCells open;

  SnapshotCells(Configuration conf, Snapshots.Restored snapshot, byte[] familyName)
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
    manifest.getRegionManifests().stream()
        .map(region -> ProtobufUtil.toRegionInfo(region.getRegionInfo()))
        // The daughters of a region that was split refer to its files.
        .filter(region -> !region.isSplit())
        .forEach(region -> regions.put(region.getStartKey(), region));
    indexes =
        new IndexOnlyLruBlockCache(
            INDEX_BYTES, family.getBlocksize(), /* evictionThread= */ true, conf);
  }

  @Override
  public void read(List<RowRange> ranges, Visitor visitor) throws IOException {
    for (int index = 0; index < ranges.size(); index++) {
      RowRange range = ranges.get(index);
      byte[] start = range.getStartRow();
      byte[] stop = range.getStopRow();
      do {
        RegionInfo region = regionOf(start);
        cellsOf(region).read(start, stop, visitor);
        start = region.getEndKey();
      } while (start.length > 0 && Bytes.compareTo(start, stop) < 0);
      visitor.endOfRange(index);
    }
  }

  private RegionInfo regionOf(byte[] row) throws IOException {
    Map.Entry<byte[], RegionInfo> region = regions.floorEntry(row);
    if (region == null || !region.getValue().containsRow(row)) {
      throw new IOException(
          "The snapshot in "
              + tableFolder
              + " has no region for the row "
              + Bytes.toHex(row)
              + ".");
    }
    return region.getValue();
  }

  private RegionCells cellsOf(RegionInfo region) throws IOException {
    if (open == null || !region.equals(openRegion)) {
      closeRegion();
      List<StoreFileInfo> files =
          HRegionFileSystem.openRegionFromFileSystem(
                  conf, fs, tableFolder, region, /* readOnly= */ true)
              .getStoreFiles(family.getNameAsString());
      open =
          new RegionCells(
              conf, family, files == null ? List.of() : files, new CacheConfig(conf, indexes));
      openRegion = region;
    }
    return open;
  }

  private void closeRegion() throws IOException {
    try (RegionCells used = open) {
      open = null;
    }
  }

  @Override
  public void close() throws IOException {
    indexes.shutdown();
    closeRegion();
  }
}
