package io.meterflow.ingest;

import io.meterflow.ingest.MeterMerge.Wanted;
import io.meterflow.tables.readings.ByTimeReader;
import io.meterflow.tables.readings.ByTimeReader.Placed;
import io.meterflow.tables.readings.ByTimeReader.RowId;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.readings.ReadingCells;
import io.meterflow.tables.readings.ReadingKeys;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Compares a batch of meters with the table by time, and emits what differs. Meters come in the
 * order of their digests.
 */
final class ByTimeChanges {
  private record Row(MeterId meter, List<Wanted> newestFirst, Long2IntMap millis) {}

  private final IngestPlan plan;
  private final ReadingKeys keys;
  private final LongConsumer withdrawals;
  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
  private final Long2ObjectOpenHashMap<List<Row>> byBucket = new Long2ObjectOpenHashMap<>();
  private final long[] counts = new long[IngestCount.values().length];

  ByTimeChanges(
      IngestPlan plan,
      LongConsumer withdrawals,
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
    this.withdrawals = withdrawals;
    this.plan = plan;
    this.task = task;
    keys = new ReadingKeys(plan.tables().dataset());
  }

  /** Adds a meter, with the milliseconds of its given times by second; 0 where there are none. */
  void add(MeterId meter, List<Wanted> newestFirst, Long2IntMap millis) {
    int to;
    for (int from = 0; from < newestFirst.size(); from = to) {
      long bucket = keys.bucketOf(newestFirst.get(from).reading().time());
      to = from + 1;
      while (to < newestFirst.size()
          && keys.bucketOf(newestFirst.get(to).reading().time()) == bucket) {
        to++;
      }
      byBucket
          .computeIfAbsent(bucket, absent -> new ArrayList<>())
          .add(new Row(meter, newestFirst.subList(from, to), millis));
    }
  }

  void emit(ByTimeReader table) throws IOException, InterruptedException {
    long[] buckets = byBucket.keySet().longStream().sorted().toArray();
    long newestStored =
        plan.partitions().stream().mapToLong(Partition::newestBucket).min().orElse(Long.MAX_VALUE);
    List<RowId> rows = new ArrayList<>();
    for (long bucket : buckets) {
      if (bucket >= newestStored) {
        byBucket.get(bucket).forEach(row -> rows.add(new RowId(bucket, row.meter.digest)));
      }
    }
    Iterator<List<Placed>> stored = table.readRows(rows).iterator();
    for (long bucket : buckets) {
      Map<Integer, Writes> byPartition = new HashMap<>();
      for (Row row : byBucket.get(bucket)) {
        compare(bucket, row, bucket >= newestStored ? stored.next() : List.of(), byPartition);
      }
      for (Writes writes : byPartition.values()) {
        writes.emit(task);
      }
    }
    for (IngestCount count : IngestCount.values()) {
      task.getCounter(count).increment(counts[count.ordinal()]);
    }
  }

  /**
   * A reading is rewritten in whichever partitions hold it. A neighbour that has left this table
   * stays away.
   */
  private void compare(
      long bucket, Row row, List<Placed> stored, Map<Integer, Writes> byPartition) {
    Map<Integer, List<Writes.Write>> changes = new TreeMap<>();
    MeterId meter = row.meter;
    int next = 0;
    for (Wanted wanted : row.newestFirst) {
      boolean held = false;
      boolean differs = false;
      long time = wanted.reading().time();
      for (; next < stored.size() && stored.get(next).stored().reading().time() >= time; next++) {
        ReadingCells.Stored old = stored.get(next).stored();
        if (old.reading().time() > time) {
          continue;
        }
        held = true;
        if (!old.holds(wanted.reading())) {
          differs = true;
          meter = meter.above(old.written());
          changes
              .computeIfAbsent(stored.get(next).partition(), absent -> new ArrayList<>())
              .add(new Writes.Write(wanted.reading(), true));
        }
      }
      if (wanted.reading().isAbsent()) {
        if (held) {
          counts[IngestCount.WITHDRAWN.ordinal()]++;
          withdrawals.accept(time);
        }
        continue;
      }
      if (!held && wanted.given()) {
        changes
            .computeIfAbsent(
                ReadingKeys.partitionOf(time, row.millis.get(time), plan.tables().partitions()),
                absent -> new ArrayList<>())
            .add(new Writes.Write(wanted.reading(), false));
      }
      if (wanted.given() || differs) {
        counts[
            (!wanted.given()
                    ? IngestCount.NEIGHBOURS
                    : differs
                        ? IngestCount.CHANGED
                        : held ? IngestCount.UNCHANGED : IngestCount.NEW)
                .ordinal()]++;
      }
    }
    for (Map.Entry<Integer, List<Writes.Write>> change : changes.entrySet()) {
      counts[IngestCount.WRITES.ordinal()] += change.getValue().size();
      byPartition
          .computeIfAbsent(
              change.getKey(),
              partition ->
                  new Writes(
                      Writes.BY_TIME,
                      ReadingKeys.byTime(partition, bucket, row.meter.digest),
                      plan.stamp()))
          .add(meter, change.getValue());
    }
  }
}
