package io.meterflow.ingest;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Receives all of a meter's new readings, and emits the writes that they call for. It changes no
 * table.
 */
public final class CompareReducer
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          IngestPlan plan = IngestPlan.CACHED.load(task.getConfiguration());
          Dataset dataset = plan.tables().dataset();
          try (MeterReader meters = new MeterReader(task)) {
            MeterBatches.Notes notes =
                (serial, wanted, event) -> {
                  if (wanted.given()) {
                    meters.count(dataset, event);
                  }
                  meters.list(
                      dataset, serial, wanted.reading().time(), wanted.reading().register(), event);
                };
            try (MeterBatches batches = new MeterBatches(plan, notes, task)) {
              while (task.nextKey()) {
                String serial = DigestMapper.serialOf(task.getCurrentKey());
                meters.readAsGiven(
                    serial,
                    task.getValues(),
                    (kind, series) ->
                        batches.add(serial, GivenReadings.of(series, meters.settings())));
                batches.flushIfFull();
              }
              batches.finish();
            }
          }
        });
  }
}
