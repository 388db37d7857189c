package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.daiad.layout.ReadingCells;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.bulk.CellSink;
import io.meterflow.tables.bulk.SortedWrites;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** The readings to write for consecutive rows of one table, as they cross the second shuffle. */
public final class Writes {
  static final int BY_TIME = 0;
  static final int BY_METER = 1;
  private static final int REPLACES = 1;
  private static final int HAS_REGISTER = 2;

  /** A reading to write, and whether its row has one at that time already. */
  record Write(Reading reading, boolean replaces) {}

  private final BytesWritable key;
  private final long stamp;
  private final Packer packed = new Packer();
  private long previousTime;

  Writes(int table, byte[] firstRow, long stamp) {
    key = SortedWrites.key(table, firstRow);
    this.stamp = stamp;
  }

  /** Adds a meter's readings, the newest first. */
  void add(MeterId meter, List<Write> writes) {
    packed
        .bits(meter.digest.high())
        .bits(meter.digest.low())
        .bytes(meter.serial)
        .count(meter.timestamp - stamp)
        .count(writes.size());
    for (Write write : writes) {
      Reading reading = write.reading;
      boolean hasRegister = !Double.isNaN(reading.register());
      packed.signed(
          ((reading.time() - previousTime) << 2)
              | (hasRegister ? HAS_REGISTER : 0)
              | (write.replaces ? REPLACES : 0));
      packed.count(Integer.toUnsignedLong(Float.floatToIntBits(reading.difference())));
      if (hasRegister) {
        packed.real(reading.register());
      }
      previousTime = reading.time();
    }
  }

  void emit(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task)
      throws IOException, InterruptedException {
    task.write(key, packed.asWritable());
  }

  /** Writes them to their tables. */
  public static final class Format extends SortedWrites {
    @Override
    protected Replay replay(Configuration task) {
      MirrorPlan plan = MirrorPlan.CACHED.load(task);
      ReadingCells cells = new ReadingCells(plan.tables());
      return (key, writes, sink) -> Writes.replay(key, writes, cells, plan.stamp(), sink);
    }
  }

  /** Turns the writes into rows of cells. */
  private static void replay(
      BytesWritable key, BytesWritable writes, ReadingCells cells, long stamp, CellSink sink)
      throws IOException {
    boolean byTime = SortedWrites.tableOf(key) == BY_TIME;
    int partition = Bytes.toShort(key.getBytes(), 1);
    List<Cell> row = new ArrayList<>();
    long time = 0;
    for (Unpacker in = new Unpacker(writes); in.hasMore(); ) {
      MeterId meter = new MeterId(new Md5(in.bits(), in.bits()), in.bytes(), stamp + in.count());
      byte[] rowKey = {};
      long rowBucket = -1;
      for (int left = in.smallCount(); left > 0; left--) {
        long head = in.signed();
        time += head >> 2;
        float difference = Float.intBitsToFloat((int) in.count());
        Reading reading =
            new Reading(time, (head & HAS_REGISTER) == 0 ? Double.NaN : in.real(), difference);
        if (cells.keys().bucketOf(time) != rowBucket) {
          finish(row, sink);
          rowBucket = cells.keys().bucketOf(time);
          rowKey =
              byTime
                  ? ReadingKeys.byTime(partition, rowBucket, meter.digest)
                  : ReadingKeys.byMeter(meter.digest, rowBucket);
        }
        cells.encode(rowKey, meter.serial, reading, (head & REPLACES) != 0, meter.timestamp, row);
      }
    }
    finish(row, sink);
  }

  private static void finish(List<Cell> row, CellSink sink) throws IOException {
    if (!row.isEmpty()) {
      sink.write(row);
      row.clear();
    }
  }
}
