package io.meterflow.ingest;

import io.meterflow.meters.RegisterEvent;
import io.meterflow.readings.mapreduce.RegisterNotes;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.TaskFaults;
import io.meterflow.tables.readings.Reading;
import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Receives a meter's readings from several receipts, and emits the writes that they call for. */
public final class ReceiptReducer
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(
        task,
        () -> {
          IngestPlan plan = IngestPlan.CACHED.load(task.getConfiguration());
          Precedence precedence = Precedence.CACHED.load(task.getConfiguration());
          try (RegisterNotes listing = new RegisterNotes(task)) {
            MeterBatches.Notes notes =
                (serial, wanted, event) -> {
                  if (event != RegisterEvent.FALL) {
                    task.getCounter(IngestCount.LISTED).increment(1);
                    Reading reading = wanted.reading();
                    listing.add(
                        plan.tables().dataset(), serial, reading.time(), reading.register(), event);
                  }
                };
            try (MeterBatches batches = new MeterBatches(plan, notes, task)) {
              while (task.nextKey()) {
                String serial = DigestMapper.serialOf(task.getCurrentKey());
                SortedMap<Edition, GivenReadings> editions = new TreeMap<>();
                for (BytesWritable packed : task.getValues()) {
                  Unpacker in = new Unpacker(packed);
                  editions.put(Edition.unpack(in), GivenReadings.unpack(in));
                }
                GivenReadings given = precedence.resolve(editions);
                if (!given.readings().isEmpty()) {
                  batches.add(serial, given);
                  batches.flushIfFull();
                }
              }
              batches.finish();
            }
          }
        });
  }
}
