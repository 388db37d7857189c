package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.engine.Md5;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.Series;
import io.meterflow.meters.TimeSet;
import io.meterflow.runtime.MeterPages;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * Collects a task's readings of many meters, and sends each meter's to its reducer: its serial, and
 * then for each reading the change of time and of timestamp, the difference and the register.
 */
public final class TableReadings {
  private static final int BYTES_PER_METER = 230;
  private static final int READINGS_BETWEEN_HEARTBEATS = 1 << 16;

  private static final class Meter {
    final Md5 digest;
    final int number;
    String serial = "";
    long time;
    long written;

    /** Each bucket has its meters in the same order, so the next is seldom looked up. */
    @Nullable Meter next;

    Meter(Md5 digest, int number) {
      this.digest = digest;
      this.number = number;
    }
  }

  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task;
  private final long capacity;
  private final Map<Md5, Meter> meters = new LinkedHashMap<>();
  private MeterPages pages = new MeterPages();
  private @Nullable Meter last;
  private long readings;

  public TableReadings(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task) {
    this.task = task;
    capacity = Engine.collectingBytes(task.getConfiguration());
  }

  public void add(Md5 digest, Reading reading, long written, Supplier<String> serial)
      throws IOException {
    if (++readings % READINGS_BETWEEN_HEARTBEATS == 0) {
      MapProgress.advance(task, READINGS_BETWEEN_HEARTBEATS);
    }
    if (pages.bytes() + (long) meters.size() * BYTES_PER_METER >= capacity) {
      flush();
    }
    Meter meter = last == null ? null : last.next;
    if (meter == null || !meter.digest.equals(digest)) {
      meter = meters.computeIfAbsent(digest, absent -> new Meter(digest, meters.size()));
    }
    if (last != null) {
      last.next = meter;
    }
    last = meter;
    meter.serial = meter.serial.isEmpty() ? serial.get() : meter.serial;
    pages
        .begin()
        .signed(reading.time() - meter.time)
        .signed(written - meter.written)
        .count(
            Integer.toUnsignedLong(
                Integer.reverseBytes(Float.floatToIntBits(reading.difference()))))
        .count(Long.reverseBytes(Double.doubleToLongBits(reading.register())));
    pages.end(meter.number);
    meter.time = reading.time();
    meter.written = written;
  }

  public void flush() throws IOException {
    MeterPages.Sorted sorted = pages.sort(meters.size());
    Packer packed = new Packer();
    try {
      for (Meter meter : meters.values()) {
        sorted.next();
        packed.clear();
        packed.text(meter.serial).append(sorted.bytes(), sorted.start(), sorted.length());
        task.write(new BytesWritable(meter.digest.toBytes()), packed.asWritable());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    pages = new MeterPages();
    meters.clear();
    last = null;
  }

  /**
   * One meter's readings, with each cell's timestamp as {@link Series.Attribute#UPDATED}.
   *
   * @param serial empty if no row gave it
   */
  public record Joined(String serial, Series readings) {}

  /** Joins what the tasks sent. Of a reading that is in two partitions, the newer counts. */
  public static Joined join(Iterable<BytesWritable> parts, TimeSet wanted) {
    String serial = "";
    Series all = new Series(256);
    for (BytesWritable part : parts) {
      Unpacker in = new Unpacker(part);
      String named = in.text();
      serial = named.isEmpty() ? serial : named;
      for (long time = 0, written = 0; in.hasMore(); ) {
        time += in.signed();
        written += in.signed();
        float difference = Float.intBitsToFloat(Integer.reverseBytes((int) in.count()));
        double register = Double.longBitsToDouble(Long.reverseBytes(in.count()));
        if (wanted.covers(time)) {
          all.add(time, register, Decimals.ofFloat(difference));
          all.set(Series.Attribute.UPDATED, all.size() - 1, written);
        }
      }
    }
    // Backwards, since the table has the newest first: the sort then finds long runs in order.
    int[] order = IntStream.range(0, all.size()).map(at -> all.size() - 1 - at).toArray();
    IntArrays.mergeSort(
        order,
        (one, other) ->
            all.time(one) == all.time(other)
                ? Long.compare(
                    all.get(Series.Attribute.UPDATED, other),
                    all.get(Series.Attribute.UPDATED, one))
                : Long.compare(all.time(one), all.time(other)));
    Series sorted = new Series(all.size());
    for (int at = 0; at < order.length; at++) {
      if (at == 0 || all.time(order[at]) != all.time(order[at - 1])) {
        sorted.add(all, order[at]);
      }
    }
    return new Joined(serial, sorted);
  }
}
