package io.meterflow.tables.bulk;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as HFiles, one for each region that they fall in, so that loading need not split any.
 */
final class HFileSink implements CellSink {
  private final Configuration conf;
  private final Path folder;
  private final TargetTable target;
  private @Nullable StoreFileWriter file;
  private int region;

  HFileSink(Configuration conf, Path tableFolder, TargetTable target) {
    this.conf = conf;
    this.folder = new Path(tableFolder, target.family().getNameAsString());
    this.target = target;
  }

  @Override
  public void write(List<Cell> row) throws IOException {
    while (region + 1 < target.regionStarts().size() && startsAtOrBefore(region + 1, row.get(0))) {
      close();
      region++;
    }
    if (file == null) {
      ColumnFamilyDescriptor family = target.family();
      file =
          new StoreFileWriter.Builder(conf, CacheConfig.DISABLED, folder.getFileSystem(conf))
              .withOutputDir(folder)
              .withBloomType(family.getBloomFilterType())
              .withFileContext(
                  new HFileContextBuilder()
                      .withCompression(family.getCompressionType())
                      .withDataBlockEncoding(family.getDataBlockEncoding())
                      .withBlockSize(family.getBlocksize())
                      .withColumnFamily(family.getName())
                      .withCreateTime(System.currentTimeMillis())
                      .build())
              .build();
    }
    for (Cell cell : row) {
      file.append(cell);
    }
  }

  private boolean startsAtOrBefore(int other, Cell cell) {
    byte[] start = target.regionStarts().get(other);
    return Bytes.compareTo(
            start, 0, start.length, cell.getRowArray(), cell.getRowOffset(), cell.getRowLength())
        <= 0;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(System.currentTimeMillis()));
      // The search for changed cells passes over a file by these.
      file.appendTrackedTimestampsToMetadata();
      file.close();
      file = null;
    }
  }
}
