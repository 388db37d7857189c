package io.meterflow.tables.bulk;

import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * A job that sorts an earlier job's writes into the order of their tables, and gives each region to
 * one reducer. A key is a table's index in {@link TableWrites#targets}, and the first row written.
 */
public abstract class SortedWrites extends FileOutputFormat<BytesWritable, BytesWritable> {
  private static final long SMALLEST_SHARE = 1L << 20;
  private static final long LARGEST_SHARE = 64L << 20;

  /** Turns one record into rows of cells. */
  @FunctionalInterface
  public interface Replay {
    void write(BytesWritable key, BytesWritable value, CellSink sink) throws IOException;
  }

  protected abstract Replay replay(Configuration task);

  public static BytesWritable key(int table, byte[] firstRow) {
    return new BytesWritable(Bytes.add(new byte[] {(byte) table}, firstRow));
  }

  public static int tableOf(BytesWritable key) {
    return key.getBytes()[0];
  }

  public static byte[] rowOf(BytesWritable key) {
    return Arrays.copyOfRange(key.getBytes(), 1, key.getLength());
  }

  public static void configure(Job job, Path writes, Class<? extends SortedWrites> format)
      throws IOException {
    int tasks = Intermediates.readFrom(job, writes, SMALLEST_SHARE, LARGEST_SHARE);
    job.setOutputKeyClass(BytesWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(Regions.class);
    job.setReducerClass(Forward.class);
    job.setOutputFormatClass(format);
    Engine.suggest(job.getConfiguration(), MRJobConfig.NUM_REDUCES, tasks);
  }

  @Override
  public final RecordWriter<BytesWritable, BytesWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Replay replay = replay(task.getConfiguration());
    TableWrites tables = TableWrites.of(task.getConfiguration());
    List<CellSink> sinks = new ArrayList<>();
    for (int table = 0; table < tables.targets().size(); table++) {
      sinks.add(tables.open(task, table));
    }
    return new RecordWriter<>() {
      @Override
      public void write(BytesWritable key, BytesWritable value) throws IOException {
        replay.write(key, value, sinks.get(tableOf(key)));
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        for (CellSink sink : sinks) {
          sink.close();
        }
      }
    };
  }

  /** Passes the writes on, and keeps the cause if they cannot be written. */
  public static final class Forward
      extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
      TaskFaults.report(task, () -> super.run(task));
    }
  }

  /** Deals the regions of all tables out to the reducers. */
  public static final class Regions extends Partitioner<BytesWritable, BytesWritable>
      implements Configurable {
    private List<TargetTable> targets = List.of();
    private @Nullable Configuration conf;

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      targets = TableWrites.of(conf).targets();
    }

    @Override
    public @Nullable Configuration getConf() {
      return conf;
    }

    @Override
    public int getPartition(BytesWritable key, BytesWritable writes, int partitions) {
      int region = targets.get(tableOf(key)).regionOf(rowOf(key));
      for (int table = 0; table < tableOf(key); table++) {
        region += targets.get(table).regionStarts().size();
      }
      return region % partitions;
    }
  }
}
