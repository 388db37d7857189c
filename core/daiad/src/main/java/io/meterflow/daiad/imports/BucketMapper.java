package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.BucketReader;
import io.meterflow.daiad.layout.ReadingCells;
import io.meterflow.engine.Md5;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Reads a stretch of time from end to end. A task for each range of meters would shuffle nothing,
 * but would have to seek in every hour of the table.
 */
public final class BucketMapper
    extends Mapper<LongWritable, LongWritable, BytesWritable, BytesWritable> {
  @Override
  protected void map(LongWritable first, LongWritable end, Context task)
      throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          ImportPlan plan = ImportPlan.CACHED.load(task.getConfiguration());
          TableReadings readings = new TableReadings(task);
          try (BucketReader table =
              new BucketReader(task.getConfiguration(), plan.tables(), plan.partitions())) {
            table.read(
                Arrays.copyOfRange(plan.buckets(), (int) first.get(), (int) end.get()),
                new BucketReader.Visitor() {
                  @Override
                  public void reading(
                      Md5 meter, ReadingCells.Stored stored, Supplier<String> serial)
                      throws IOException {
                    readings.add(meter, stored.reading(), stored.written(), serial);
                  }

                  @Override
                  public void unusable() {
                    task.getCounter(ImportJob.Count.UNUSABLE_CELLS).increment(1);
                  }
                });
          }
          readings.flush();
        });
  }
}
