package io.meterflow.aggregate.tables;

import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.Md5;
import io.meterflow.tables.bulk.RowSource;
import io.meterflow.tables.bulk.Snapshot;
import io.meterflow.tables.readings.ByTimeReader;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Reads a stretch of time from end to end, and sends one packed series per meter. A task for each
 * range of meters would shuffle nothing, but would have to seek in every hour of the table.
 */
public final class ScanMapper
    extends Mapper<LongWritable, LongWritable, BytesWritable, BytesWritable> {
  private static final int BYTES_PER_METER = 220;

  @Override
  protected void map(LongWritable first, LongWritable end, Context task)
      throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
          Buffer buffer = new Buffer(task);
          try (RowSource source = Snapshot.source(task.getConfiguration(), plan.tables())) {
            new ByTimeReader(source, plan.tables(), plan.partitions())
                .readBuckets(
                    Arrays.copyOfRange(plan.rawBuckets(), (int) first.get(), (int) end.get()),
                    buffer);
          }
          buffer.flush();
        });
  }

  private static final class Buffer implements ByTimeReader.Visitor {
    private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
    private final long capacity;
    private final Map<Md5, RawSeries> byMeter = new Object2ObjectOpenHashMap<>();
    private RawSeries current = new RawSeries("");
    private long bytes;
    private int rows;

    Buffer(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
      this.task = task;
      capacity = Engine.taskHeapBytes(task.getConfiguration()) / 4;
    }

    @Override
    public void row(Md5 meter, Supplier<String> serial) throws IOException {
      if (bytes >= capacity) {
        flush();
      }
      RawSeries series = byMeter.get(meter);
      if (series == null) {
        series = new RawSeries(serial.get());
        byMeter.put(meter, series);
        bytes += BYTES_PER_METER;
      }
      current = series;
      if ((++rows & 0xFFFF) == 0) {
        MapProgress.advance(task, 0x10000);
      }
    }

    @Override
    public void difference(long time, float difference, long written) {
      if (Float.isNaN(difference)) {
        task.getCounter(TableCount.UNUSABLE_CELLS).increment(1);
      } else {
        bytes += current.add(time, difference, written);
      }
    }

    void flush() throws IOException {
      try {
        for (Map.Entry<Md5, RawSeries> meter : byMeter.entrySet()) {
          task.write(
              new BytesWritable(meter.getKey().writeTo(ByteBuffer.allocate(Md5.BYTES)).array()),
              meter.getValue().asWritable());
        }
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      byMeter.clear();
      bytes = 0;
    }
  }
}
