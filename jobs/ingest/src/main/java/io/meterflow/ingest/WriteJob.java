package io.meterflow.ingest;

import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.bulk.CellSink;
import io.meterflow.tables.bulk.TableWrites;
import io.meterflow.tables.bulk.TargetTable;
import io.meterflow.tables.readings.ReadingCells;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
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
 * The second job. It sorts the writes into the tables' order, and gives each region to one reducer.
 */
public final class WriteJob extends FileOutputFormat<BytesWritable, BytesWritable> {
  private static final long SMALLEST_SHARE = 1L << 20;
  private static final long LARGEST_SHARE = 64L << 20;

  static void configure(Job job, Path writes) throws IOException {
    Configuration conf = job.getConfiguration();
    int tasks = Intermediates.readFrom(job, writes, SMALLEST_SHARE, LARGEST_SHARE);
    job.setOutputKeyClass(BytesWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(Regions.class);
    job.setReducerClass(Forward.class);
    job.setOutputFormatClass(WriteJob.class);
    Engine.suggest(conf, MRJobConfig.NUM_REDUCES, tasks);
  }

  @Override
  public RecordWriter<BytesWritable, BytesWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    IngestPlan plan = IngestPlan.CACHED.load(task.getConfiguration());
    ReadingCells cells = new ReadingCells(plan.tables());
    TableWrites tables = TableWrites.of(task.getConfiguration());
    List<CellSink> sinks =
        List.of(tables.open(task, Writes.BY_TIME), tables.open(task, Writes.BY_METER));
    return new RecordWriter<>() {
      @Override
      public void write(BytesWritable key, BytesWritable writes) throws IOException {
        Writes.replay(key, writes, cells, plan.stamp(), sinks.get(Writes.tableOf(key)));
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        try (CellSink byTime = sinks.get(Writes.BY_TIME)) {
          sinks.get(Writes.BY_METER).close();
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

  /** Deals the regions of both tables out to the reducers. */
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
      int table = Writes.tableOf(key);
      int regionsBefore =
          table == Writes.BY_TIME ? 0 : targets.get(Writes.BY_TIME).regionStarts().size();
      return (regionsBefore + targets.get(table).regionOf(Writes.firstRowOf(key))) % partitions;
    }
  }
}
