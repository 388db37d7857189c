package io.meterflow.aggregate.tables;

import io.meterflow.runtime.MeterPages;
import io.meterflow.runtime.Packer;
import io.meterflow.tables.Md5;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * Collects stored differences, and packs each meter's for the shuffle: its serial, and then for
 * each reading the change of time, the change of its cell's timestamp, and the difference.
 */
final class RawSeriesBuffer {
  private static final int BYTES_PER_METER = 230;
  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int TIME = 2;
  private static final int WRITTEN = 3;
  private static final int NEXT = 4;
  private static final int FIELDS = 5;

  private final MeterPages pages = new MeterPages();
  private final Object2IntOpenHashMap<Md5> numbers = new Object2IntOpenHashMap<>();
  private final List<@Nullable String> serials = new ArrayList<>();

  /**
   * For each meter: its digest, its last time and timestamp, and the meter that last followed it.
   */
  private long[] meters = new long[FIELDS];

  private int current;

  void add(Md5 meter, long time, float difference, long written) {
    turnTo(meter);
    int at = FIELDS * current;
    pages
        .begin()
        .signed(time - meters[at + TIME])
        .signed(written - meters[at + WRITTEN])
        .count(Integer.toUnsignedLong(Integer.reverseBytes(Float.floatToIntBits(difference))));
    pages.end(current);
    meters[at + TIME] = time;
    meters[at + WRITTEN] = written;
  }

  /** Each bucket has its meters in the same order, so the next is seldom looked up. */
  private void turnTo(Md5 meter) {
    if (!isAt(meter, current)) {
      int at = FIELDS * current + NEXT;
      int next = isAt(meter, (int) meters[at]) ? (int) meters[at] : lookUp(meter);
      meters[at] = next;
      current = next;
    }
  }

  private boolean isAt(Md5 meter, int number) {
    return meters[FIELDS * number + HIGH] == meter.high()
        && meters[FIELDS * number + LOW] == meter.low()
        && !serials.isEmpty();
  }

  private int lookUp(Md5 meter) {
    int number = numbers.getOrDefault(meter, serials.size());
    if (number == serials.size()) {
      numbers.put(meter, number);
      serials.add(null);
      meters = LongArrays.grow(meters, FIELDS * serials.size());
      meters[FIELDS * number + HIGH] = meter.high();
      meters[FIELDS * number + LOW] = meter.low();
    }
    return number;
  }

  /** Whether the meter of the last reading has yet to be named. */
  boolean lacksSerial() {
    return serials.get(current) == null;
  }

  void name(String serial) {
    serials.set(current, serial);
  }

  long bytes() {
    return pages.bytes() + (long) serials.size() * BYTES_PER_METER;
  }

  /** Writes each meter's digest and series. The buffer is spent after this. */
  void writeTo(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> task)
      throws IOException, InterruptedException {
    MeterPages.Sorted sorted = pages.sort(serials.size());
    Packer series = new Packer();
    while (sorted.next()) {
      int meter = sorted.meter();
      Md5 digest = new Md5(meters[FIELDS * meter + HIGH], meters[FIELDS * meter + LOW]);
      series.clear();
      series
          .text(Objects.requireNonNullElse(serials.get(meter), ""))
          .append(sorted.bytes(), sorted.start(), sorted.length());
      task.write(
          new BytesWritable(digest.writeTo(ByteBuffer.allocate(Md5.BYTES)).array()),
          series.asWritable());
    }
  }
}
