package io.meterflow.aggregate.tables;

/** Owns a range of meters, so no reading is shuffled. */
public final class RangeMapper extends Mapper<LongWritable, LongWritable, LongWritable, BytesWritable> {
  @Override
  protected void map(LongWritable first, LongWritable end, Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> {
      TablePlan plan = TablePlan.CACHED.load(task.getConfiguration());
      try (Tables tables = Tables.connect(task.getConfiguration(), plan.tables())) {
        new RangeTotals(plan, tables, task).total(first.get(), end.get());
      }
    });
  }
}
