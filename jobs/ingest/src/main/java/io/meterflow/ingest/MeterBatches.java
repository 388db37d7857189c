package io.meterflow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.ingest.MeterMerge.Wanted;
import io.meterflow.meters.RegisterEvent;
import io.meterflow.meters.Registers;
import io.meterflow.runtime.job.Engine;
import io.meterflow.tables.Md5;
import io.meterflow.tables.readings.ByMeterReader;
import io.meterflow.tables.readings.ByTimeReader;
import io.meterflow.tables.readings.ReadingCells;
import io.meterflow.tables.readings.ReadingKeys;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Takes meters in the order of their digests, and emits what the tables lack of them. It reads the
 * tables a batch at a time.
 */
final class MeterBatches implements Closeable {
  private static final int MOST_READINGS = 100_000;

  /** Each batch seeks in every bucket that is stored already, so it is worth this much heap. */
  private static final int HEAP_PER_STORED_READING = 1500;

  private static final int MOST_METERS = 5_000;

  /**
   * Hears of the registers that did not simply rise, among the readings that were given or changed.
   */
  @FunctionalInterface
  interface Notes {
    void note(String serial, Wanted reading, RegisterEvent event);
  }

  private record Meter(String serial, GivenReadings given, ByMeterReader.Since since) {}

  private final IngestPlan plan;
  private final ByMeterReader byMeter;
  private final ByTimeReader byTime;
  private final Notes notes;
  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
  private final QuarterHours covered = new QuarterHours();
  private final QuarterHours withdrawn = new QuarterHours();
  private final List<Meter> batch = new ArrayList<>();
  private final long mostReadings;
  private int readings;

  MeterBatches(
      IngestPlan plan,
      Notes notes,
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
    this.plan = plan;
    byMeter = new ByMeterReader(task.getConfiguration(), plan.tables());
    byTime = new ByTimeReader(task.getConfiguration(), plan.tables(), plan.partitions());
    this.notes = notes;
    mostReadings =
        plan.partitions().isEmpty()
            ? MOST_READINGS
            : Engine.taskHeapBytes(task.getConfiguration()) / HEAP_PER_STORED_READING;
    this.task = task;
  }

  void add(String serial, GivenReadings given) {
    long first = given.readings().get(0).time();
    covered.add(first);
    covered.add(given.readings().get(given.readings().size() - 1).time());
    batch.add(
        new Meter(
            serial,
            given,
            new ByMeterReader.Since(Md5.of(serial), first - MeterMerge.REACH_SECONDS)));
    readings += given.readings().size();
  }

  void flushIfFull() throws IOException, InterruptedException {
    if (readings >= mostReadings || batch.size() >= MOST_METERS) {
      flush();
    }
  }

  void finish() throws IOException, InterruptedException {
    flush();
    covered.list(QuarterHours.COVERED, task);
    withdrawn.list(QuarterHours.WITHDRAWN, task);
  }

  private void flush() throws IOException, InterruptedException {
    if (batch.isEmpty()) {
      return;
    }
    List<List<Wanted>> wanted = wanted();
    ByTimeChanges changes = new ByTimeChanges(plan, withdrawn::add, task);
    for (int index = 0; index < batch.size(); index++) {
      Meter meter = batch.get(index);
      MeterId id = new MeterId(meter.since.meter(), meter.serial.getBytes(UTF_8), plan.stamp());
      List<Wanted> newestFirst = wanted.get(index);
      Collections.reverse(newestFirst);
      note(meter.serial, newestFirst);
      emitByMeter(id, newestFirst);
      changes.add(id, newestFirst, meter.given.millis());
    }
    changes.emit(byTime);
    batch.clear();
    readings = 0;
  }

  private List<List<Wanted>> wanted() throws IOException {
    if (!plan.hasHistory()) {
      return batch.stream().map(meter -> merge(meter, List.of()).wanted()).toList();
    }
    List<List<Wanted>> wanted = new ArrayList<>();
    List<Integer> unsettled = new ArrayList<>();
    byMeter.read(
        batch.stream().map(Meter::since).toList(),
        (index, recent) -> {
          MeterMerge merge = merge(batch.get(index), recent);
          if (merge.needsOlderReadings()) {
            unsettled.add(index);
            wanted.add(List.of());
          } else {
            wanted.add(merge.wanted());
          }
          task.progress();
        });
    byMeter.read(
        unsettled.stream().map(index -> batch.get(index).since.ever()).toList(),
        (at, all) -> {
          wanted.set(unsettled.get(at), merge(batch.get(unsettled.get(at)), all).wanted());
          task.progress();
        });
    return wanted;
  }

  private MeterMerge merge(Meter meter, List<ReadingCells.Stored> newestFirst) {
    List<ReadingCells.Stored> stored = new ArrayList<>(newestFirst);
    Collections.reverse(stored);
    NavigableSet<Long> times = new TreeSet<>();
    if (!meter.given.lengths().isEmpty()) {
      stored.forEach(each -> times.add(each.reading().time()));
    }
    return new MeterMerge(
        new Registers(meter.given.capacity()), meter.given.displacing(times), stored);
  }

  private void note(String serial, List<Wanted> wanted) {
    for (Wanted each : wanted) {
      if (each.event() != null && (each.given() || each.differs())) {
        notes.note(serial, each, each.event());
      }
    }
  }

  private void emitByMeter(MeterId id, List<Wanted> newestFirst)
      throws IOException, InterruptedException {
    List<Writes.Write> changes = new ArrayList<>();
    MeterId meter = id;
    for (Wanted wanted : newestFirst) {
      if (wanted.differs()) {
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

  @Override
  public void close() throws IOException {
    try (byMeter) {
      byTime.close();
    }
  }
}
