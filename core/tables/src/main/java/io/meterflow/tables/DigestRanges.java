package io.meterflow.tables;

import io.meterflow.engine.Md5;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Gives each reducer a range of meters. Keys start with a meter's digest. */
public final class DigestRanges extends Partitioner<BytesWritable, BytesWritable> {
  @Override
  public int getPartition(BytesWritable key, BytesWritable value, int partitions) {
    return (int) ((long) Md5.read(key.getBytes(), 0).prefix() * partitions / Md5.PREFIXES);
  }

  /** The smallest {@link Md5#prefix} that goes to a reducer or a later one. */
  public static long firstPrefix(int partition, int partitions) {
    return (partition * Md5.PREFIXES + partitions - 1) / partitions;
  }
}
