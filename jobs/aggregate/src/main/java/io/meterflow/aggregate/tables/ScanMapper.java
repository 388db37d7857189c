package io.meterflow.aggregate.tables;

import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.Md5;
import io.meterflow.tables.readings.DifferenceReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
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

  @Override
  protected void map(LongWritable first, LongWritable end, Context task)
      throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
          Buffer buffer = new Buffer(task);
          try (DifferenceReader table =
              new DifferenceReader(task.getConfiguration(), plan.tables(), plan.partitions())) {
            table.read(
                Arrays.copyOfRange(plan.rawBuckets(), (int) first.get(), (int) end.get()), buffer);
          }
          buffer.flush();
        });
  }

  private static final class Buffer implements DifferenceReader.Visitor {
    private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
    private final long capacity;
    private RawSeriesBuffer series = new RawSeriesBuffer();
    private int readings;

    Buffer(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
      this.task = task;
      capacity = Math.min(Integer.MAX_VALUE, Engine.taskHeapBytes(task.getConfiguration()) * 2 / 5);
    }

    @Override
    public boolean difference(Md5 meter, long time, float difference, long written)
        throws IOException {
      if ((++readings & 0xFFFF) == 0) {
        MapProgress.advance(task, 0x10000);
      }
      if (Float.isNaN(difference)) {
        task.getCounter(TableCount.UNUSABLE_CELLS).increment(1);
        return false;
      }
      if (series.bytes() >= capacity) {
        flush();
      }
      series.add(meter, time, difference, written);
      return series.lacksSerial();
    }

    @Override
    public void serial(String serial) {
      series.name(serial);
    }

    void flush() throws IOException {
      try {
        series.writeTo(task);
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      series = new RawSeriesBuffer();
    }
  }
}
