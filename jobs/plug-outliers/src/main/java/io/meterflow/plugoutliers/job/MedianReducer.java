package io.meterflow.plugoutliers.job;

import io.meterflow.plugoutliers.median.HouseHour;
import io.meterflow.plugoutliers.median.PlugHour;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.TaskFaults;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** Meets the plugs of each house and hour in a row, and lists how many of them are outliers. */
final class MedianReducer
    extends Reducer<BytesWritable, BytesWritable, NullWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> reduceAll(task));
  }

  private static void reduceAll(Context task) throws IOException, InterruptedException {
    LocalDirAllocator disks = new LocalDirAllocator(MRConfig.LOCAL_DIR);
    try (OutlierRows rows = new OutlierRows(task);
        HouseHour house =
            new HouseHour(
                () ->
                    disks.createTmpFileForWrite(
                        "loads", LocalDirAllocator.SIZE_UNKNOWN, task.getConfiguration()))) {
      boolean more = task.nextKey();
      while (more) {
        PlugHour first = key(task);
        do {
          addPlug(house, task.getValues());
          more = task.nextKey();
        } while (more && key(task).sharesHouseHour(first));
        rows.add(first, house.endHour());
      }
    }
  }

  private static PlugHour key(Context task) throws IOException, InterruptedException {
    return PlugHour.fromBytes(task.getCurrentKey().getBytes());
  }

  private static void addPlug(HouseHour house, Iterable<BytesWritable> parts) throws IOException {
    for (BytesWritable part : parts) {
      for (Unpacker in = new Unpacker(part); in.hasMore(); ) {
        house.add(in.count(), in.count());
      }
    }
    house.endPlug();
  }

  /** Keeps a house's hour together. */
  static final class ByHouseHour extends Partitioner<BytesWritable, BytesWritable> {
    @Override
    public int getPartition(BytesWritable key, BytesWritable counts, int partitions) {
      int hash = WritableComparator.hashBytes(key.getBytes(), PlugHour.HOUSE_HOUR_BYTES);
      return Math.floorMod(HashCommon.murmurHash3(hash), partitions);
    }
  }
}
