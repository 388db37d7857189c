package io.meterflow.aggregate.tables;

import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.Tables;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Owns a range of meters, so no reading is shuffled. */
public final class RangeMapper
    extends Mapper<LongWritable, LongWritable, LongWritable, BytesWritable> {
  @Override
  protected void map(LongWritable first, LongWritable end, Context task)
      throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
          try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables())) {
            new RangeTotals(plan, tables, task).total(first.get(), end.get());
          }
        });
  }
}
