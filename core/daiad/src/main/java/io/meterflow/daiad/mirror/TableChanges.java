package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.ByTimeReader;
import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.ReadingCells;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Compares a batch of meters with the table by time, and emits the writes for both tables. */
final class TableChanges {
  /** One meter's readings, and what the table by time has shown of them. */
  private static final class Meter {
    MeterId id;
    final List<Wanted> newestFirst;
    final BitSet held = new BitSet();

    Meter(MeterId id, List<Wanted> newestFirst) {
      this.id = id;
      this.newestFirst = newestFirst;
    }
  }

  /** Those of a meter's readings, from one index up to another, that lie in one bucket. */
  private record Row(Meter meter, int from, int to) {}

  private final MirrorPlan plan;
  private final ByTimeReader table;
  private final ReadingKeys keys;
  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
  private final SortedMap<Md5, Meter> meters = new TreeMap<>();
  private long size;
  private long writes;

  TableChanges(
      MirrorPlan plan,
      ByTimeReader table,
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
    this.plan = plan;
    this.table = table;
    this.task = task;
    keys = new ReadingKeys(plan.tables().dataset());
  }

  void add(MeterId meter, List<Wanted> newestFirst) {
    task.progress();
    if (!newestFirst.isEmpty()) {
      meters.put(meter.digest, new Meter(meter, newestFirst));
      size += newestFirst.size();
    }
  }

  /** The number of readings that are waiting. */
  long size() {
    return size;
  }

  void emit() throws IOException, InterruptedException {
    Long2ObjectOpenHashMap<List<Row>> byBucket = rowsByBucket();
    long[] buckets = byBucket.keySet().longStream().sorted().toArray();
    long newestStored =
        plan.partitions().stream().mapToLong(Partition::newestBucket).min().orElse(Long.MAX_VALUE);
    List<ByTimeReader.RowId> rows = new ArrayList<>();
    for (long bucket : buckets) {
      if (bucket >= newestStored) {
        byBucket
            .get(bucket)
            .forEach(row -> rows.add(new ByTimeReader.RowId(bucket, row.meter.id.digest)));
      }
    }
    Iterator<List<ByTimeReader.Placed>> stored = table.readRows(rows).iterator();
    for (long bucket : buckets) {
      Map<Integer, Writes> byPartition = new HashMap<>();
      for (Row row : byBucket.get(bucket)) {
        compare(bucket, row, bucket >= newestStored ? stored.next() : List.of(), byPartition);
      }
      for (Writes ofPartition : byPartition.values()) {
        ofPartition.emit(task);
      }
    }
    for (Meter meter : meters.values()) {
      emitByMeter(meter);
    }
    task.getCounter(MirrorMapper.Count.WRITES).increment(writes);
    meters.clear();
    size = 0;
    writes = 0;
  }

  private Long2ObjectOpenHashMap<List<Row>> rowsByBucket() {
    Long2ObjectOpenHashMap<List<Row>> byBucket = new Long2ObjectOpenHashMap<>();
    for (Meter meter : meters.values()) {
      List<Wanted> wanted = meter.newestFirst;
      int to;
      for (int from = 0; from < wanted.size(); from = to) {
        long bucket = keys.bucketOf(wanted.get(from).reading().time());
        to = from + 1;
        while (to < wanted.size() && keys.bucketOf(wanted.get(to).reading().time()) == bucket) {
          to++;
        }
        byBucket.computeIfAbsent(bucket, absent -> new ArrayList<>()).add(new Row(meter, from, to));
      }
    }
    return byBucket;
  }

  /**
   * A reading is rewritten in whichever partitions hold it. A neighbour that has left this table
   * stays away.
   */
  private void compare(
      long bucket, Row row, List<ByTimeReader.Placed> stored, Map<Integer, Writes> byPartition) {
    Map<Integer, List<Writes.Write>> changes = new TreeMap<>();
    Meter meter = row.meter;
    int next = 0;
    for (int at = row.from; at < row.to; at++) {
      Wanted wanted = meter.newestFirst.get(at);
      long time = wanted.reading().time();
      for (; next < stored.size() && stored.get(next).stored().reading().time() >= time; next++) {
        ReadingCells.Stored old = stored.get(next).stored();
        if (old.reading().time() == time) {
          meter.held.set(at);
          if (!old.holds(wanted.reading())) {
            meter.id = meter.id.above(old.written());
            changes
                .computeIfAbsent(stored.get(next).partition(), absent -> new ArrayList<>())
                .add(new Writes.Write(wanted.reading(), true));
          }
        }
      }
      if (!meter.held.get(at) && wanted.given() && !wanted.reading().isAbsent()) {
        changes
            .computeIfAbsent(
                ReadingKeys.partitionOf(time, wanted.millis(), plan.tables().partitions()),
                absent -> new ArrayList<>())
            .add(new Writes.Write(wanted.reading(), false));
      }
    }
    changes.forEach(
        (partition, some) -> {
          writes += some.size();
          byPartition
              .computeIfAbsent(
                  partition,
                  absent ->
                      new Writes(
                          Writes.BY_TIME,
                          ReadingKeys.byTime(partition, bucket, meter.id.digest),
                          plan.stamp()))
              .add(meter.id, some);
        });
  }

  private void emitByMeter(Meter meter) throws IOException, InterruptedException {
    List<Writes.Write> changes = new ArrayList<>(meter.newestFirst.size());
    for (Wanted wanted : meter.newestFirst) {
      changes.add(
          new Writes.Write(wanted.reading(), wanted.replaces() || meter.held.get(changes.size())));
    }
    Writes byMeter =
        new Writes(Writes.BY_METER, ReadingKeys.byMeter(meter.id.digest, 0), plan.stamp());
    byMeter.add(meter.id, changes);
    byMeter.emit(task);
    writes += changes.size();
  }
}
