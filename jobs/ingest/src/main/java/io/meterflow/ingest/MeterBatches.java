package io.meterflow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.ingest.MeterMerge.Wanted;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.Registers;
import io.meterflow.readings.mapreduce.MeterReader;
import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.Md5;
import io.meterflow.tables.Tables;
import io.meterflow.tables.bulk.RowSource;
import io.meterflow.tables.readings.ByMeterReader;
import io.meterflow.tables.readings.ByTimeReader;
import io.meterflow.tables.readings.Reading;
import io.meterflow.tables.readings.ReadingCells;
import io.meterflow.tables.readings.ReadingKeys;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Takes meters in the order of their digests, and emits what the tables lack of them. It reads the
 * tables a batch at a time.
 */
final class MeterBatches {
  private static final int MOST_READINGS = 100_000;
  private static final int MOST_METERS = 5_000;

  private record Meter(
      String serial, List<Reading> given, Long2IntMap millis, ByMeterReader.Since since) {}

  private final IngestPlan plan;
  private final Tables tables;
  private final MeterReader notes;
  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
  private final double scale;
  private final Registers registers;
  private final List<Meter> batch = new ArrayList<>();
  private int readings;

  MeterBatches(
      IngestPlan plan,
      Tables tables,
      MeterReader notes,
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
    this.plan = plan;
    this.tables = tables;
    this.notes = notes;
    this.task = task;
    scale = notes.settings().scale();
    registers = new Registers(notes.settings().capacity().stream().map(this::scaled).findAny());
  }

  /** The tables hold registers and differences in one unit. */
  private double scaled(double register) {
    return scale == 1 ? register : Decimals.round(register * scale, Decimals.EXACT_DIGITS);
  }

  void add(String serial, MeterSeries series) {
    List<Reading> given = new ArrayList<>(series.size());
    Long2IntMap millis = new Long2IntOpenHashMap(0);
    for (int reading = 0; reading < series.size(); reading++) {
      if (scale < 0 && series.hasRegister(reading)) {
        throw new BadInputException(
            "A negative input.scale would make registers fall. Name a difference column with"
                + " input.column.difference.");
      }
      if (series.millis(reading) != 0) {
        millis.put(series.time(reading), series.millis(reading));
      }
      given.add(
          new Reading(
              series.time(reading),
              scaled(series.register(reading)),
              (float) (series.difference(reading) * scale)));
    }
    batch.add(
        new Meter(
            serial,
            given,
            millis,
            new ByMeterReader.Since(Md5.of(serial), series.time(0) - MeterMerge.REACH_SECONDS)));
    readings += given.size();
  }

  void flushIfFull() throws IOException, InterruptedException {
    if (readings >= MOST_READINGS || batch.size() >= MOST_METERS) {
      flush();
    }
  }

  void flush() throws IOException, InterruptedException {
    if (batch.isEmpty()) {
      return;
    }
    List<List<Wanted>> wanted = wanted();
    ByTimeChanges byTime = new ByTimeChanges(plan, task);
    for (int index = 0; index < batch.size(); index++) {
      Meter meter = batch.get(index);
      MeterId id = new MeterId(meter.since.meter(), meter.serial.getBytes(UTF_8), plan.stamp());
      List<Wanted> newestFirst = wanted.get(index);
      Collections.reverse(newestFirst);
      note(meter.serial, newestFirst);
      emitByMeter(id, newestFirst);
      byTime.add(id, newestFirst, meter.millis);
    }
    byTime.emit(
        new ByTimeReader(
            RowSource.live(tables, plan.tables().byTime()), plan.tables(), plan.partitions()));
    batch.clear();
    readings = 0;
  }

  private List<List<Wanted>> wanted() throws IOException {
    if (!plan.hasHistory()) {
      return batch.stream().map(meter -> merge(meter, List.of()).wanted()).toList();
    }
    List<List<Wanted>> wanted = new ArrayList<>();
    try (ByMeterReader history = new ByMeterReader(tables)) {
      history.readRecent(
          batch.stream().map(Meter::since).toList(),
          (index, stored) -> {
            Meter meter = batch.get(index);
            MeterMerge merge = merge(meter, stored);
            if (merge.needsOlderReadings() && stored.addAll(history.readOlder(meter.since))) {
              merge = merge(meter, stored);
            }
            wanted.add(merge.wanted());
            task.progress();
          });
    }
    return wanted;
  }

  private MeterMerge merge(Meter meter, List<ReadingCells.Stored> newestFirst) {
    List<ReadingCells.Stored> stored = new ArrayList<>(newestFirst);
    Collections.reverse(stored);
    return new MeterMerge(registers, meter.given, stored);
  }

  private void note(String serial, List<Wanted> wanted) {
    for (Wanted each : wanted) {
      if (each.event() != null && (each.given() || differs(each))) {
        if (each.given()) {
          notes.count(plan.tables().dataset(), each.event());
        }
        notes.list(
            plan.tables().dataset(),
            serial,
            each.reading().time(),
            each.reading().register(),
            each.event());
      }
    }
  }

  private static boolean differs(Wanted wanted) {
    return wanted.stored() == null || !wanted.stored().reading().equals(wanted.reading());
  }

  private void emitByMeter(MeterId id, List<Wanted> newestFirst)
      throws IOException, InterruptedException {
    List<Writes.Write> changes = new ArrayList<>();
    MeterId meter = id;
    for (Wanted wanted : newestFirst) {
      if (differs(wanted)) {
        changes.add(new Writes.Write(wanted.reading(), wanted.stored() != null));
        meter = wanted.stored() == null ? meter : meter.above(wanted.stored().written());
      }
    }
    if (!changes.isEmpty()) {
      Writes writes =
          new Writes(Writes.BY_METER, ReadingKeys.byMeter(meter.digest, 0), plan.stamp());
      writes.add(meter, changes);
      writes.emit(task);
      task.getCounter(IngestCount.WRITES).increment(changes.size());
    }
  }
}
