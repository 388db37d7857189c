package io.meterflow.ingest;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.history.MeterDelivery;
import io.meterflow.engine.history.Origin;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Series;
import io.meterflow.meters.validation.Validated;
import io.meterflow.readings.mapreduce.RegisterNote;
import io.meterflow.readings.mapreduce.RegisterNotes;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Receives a meter's values from several receipts, and emits the cells that they call for. */
public final class ReceiptReducer
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  /** What a reducer must know of a receipt. */
  record Source(Edition edition, int format, boolean replaced) {}

  static final CacheFile<List<Source>> SOURCES =
      new CacheFile<>(
          "receipts",
          (sources, out) ->
              out.list(
                  sources,
                  (source, packer) -> {
                    source.edition.pack(packer);
                    packer.count(source.format).flag(source.replaced);
                  }),
          in ->
              in.list(
                  source ->
                      new Source(Edition.unpack(source), source.smallCount(), source.flag())));

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> reduceAll(task));
  }

  private static void reduceAll(
      Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable>.Context task)
      throws IOException, InterruptedException {
    Map<Edition, Source> sources =
        SOURCES.load(task.getConfiguration()).stream()
            .collect(Collectors.toMap(Source::edition, source -> source));
    try (RegisterNotes listing = new RegisterNotes(task);
        MeterIngest ingest =
            new MeterIngest(
                task, (serial, note) -> listing.add(Dataset.READINGS, row(serial, note)))) {
      while (task.nextKey()) {
        String serial = DigestMapper.serialOf(task.getCurrentKey());
        List<MeterDelivery.Part> parts = new ArrayList<>(1);
        for (BytesWritable packed : task.getValues()) {
          Unpacker in = new Unpacker(packed);
          Source source = requireNonNull(sources.get(Edition.unpack(in)));
          for (Series channel : ReceiptFormat.values(source.format, in)) {
            parts.add(
                new MeterDelivery.Part(
                    Origin.landing(source.edition.day()), channel, source.replaced));
          }
        }
        ingest.add(serial, parts);
      }
      ingest.finish();
    }
  }

  private static RegisterNote row(String serial, MeterDelivery.Note note) {
    Validated.Note found = note.found();
    return found == null
        ? new RegisterNote(serial, note.time(), 0, "")
        : new RegisterNote(serial, note.time(), found.value(), found.finding().label());
  }
}
