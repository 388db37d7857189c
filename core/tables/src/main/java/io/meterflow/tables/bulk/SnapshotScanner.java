package io.meterflow.tables.bulk;

import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.TableInputFormat;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.mapreduce.TableSnapshotInputFormat;
import org.apache.hadoop.hbase.mapreduce.TableSnapshotInputFormat.TableSnapshotRegionSplit;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Scans a snapshot's files, one region after another. It goes through the input format, which is
 * HBase's only public way to read them.
 */
final class SnapshotScanner implements Closeable {
  private final TableSnapshotInputFormat format = new TableSnapshotInputFormat();
  private final TaskAttemptContext context;
  private final Iterator<TableSnapshotRegionSplit> regions;
  private @Nullable RecordReader<ImmutableBytesWritable, Result> region;

  SnapshotScanner(JobConf snapshot, Scan scan) throws IOException, InterruptedException {
    snapshot.set(TableInputFormat.SCAN, TableMapReduceUtil.convertScanToString(scan));
    context = new TaskAttemptContextImpl(snapshot, new TaskAttemptID());
    regions =
        format.getSplits(context).stream()
            .map(TableSnapshotRegionSplit.class::cast)
            .sorted(
                Comparator.comparing(
                    split -> split.getRegion().getStartKey(), Bytes.BYTES_COMPARATOR))
            .iterator();
  }

  /** Null after the last row. */
  @Nullable Result next() throws IOException, InterruptedException {
    while (region == null || !region.nextKeyValue()) {
      close();
      if (!regions.hasNext()) {
        return null;
      }
      TableSnapshotRegionSplit split = regions.next();
      region = format.createRecordReader(split, context);
      region.initialize(split, context);
    }
    return region.getCurrentValue();
  }

  @Override
  public void close() throws IOException {
    try (RecordReader<?, ?> read = region) {
      region = null;
    }
  }
}
