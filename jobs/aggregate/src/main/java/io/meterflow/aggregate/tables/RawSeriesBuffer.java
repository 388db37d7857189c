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
import java.util.function.Supplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Collects stored differences, and packs each meter's for the shuffle: its serial, and then for
 * each reading the change of time, the change of its cell's timestamp, and the difference.
 */
final class RawSeriesBuffer {
  private static final int BYTES_PER_METER = 220;

  private final MeterPages pages = new MeterPages();
  private final Object2IntOpenHashMap<Md5> numbers = new Object2IntOpenHashMap<>();
  private final List<String> serials = new ArrayList<>();

  /** Four for each meter: its digest, and its last time and timestamp. */
  private long[] meters = new long[4];

  private int current = -1;

  /** Says whose readings come next. The serial is asked for only once. */
  void turnTo(Md5 meter, Supplier<String> serial) {
    // Each bucket has its meters in the same order.
    int next = current + 1;
    boolean isNext =
        next < serials.size()
            && meters[4 * next] == meter.high()
            && meters[4 * next + 1] == meter.low();
    current = isNext ? next : lookUp(meter, serial);
  }

  private int lookUp(Md5 meter, Supplier<String> serial) {
    int number = numbers.getOrDefault(meter, serials.size());
    if (number == serials.size()) {
      numbers.put(meter, number);
      serials.add(serial.get());
      meters = LongArrays.grow(meters, 4 * serials.size());
      meters[4 * number] = meter.high();
      meters[4 * number + 1] = meter.low();
    }
    return number;
  }

  void add(long time, float difference, long written) {
    int last = 4 * current + 2;
    pages
        .begin()
        .signed(time - meters[last])
        .signed(written - meters[last + 1])
        .count(Integer.toUnsignedLong(Integer.reverseBytes(Float.floatToIntBits(difference))));
    pages.end(current);
    meters[last] = time;
    meters[last + 1] = written;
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
      Md5 digest = new Md5(meters[4 * meter], meters[4 * meter + 1]);
      series.clear();
      series.text(serials.get(meter)).append(sorted.bytes(), sorted.start(), sorted.length());
      task.write(
          new BytesWritable(digest.writeTo(ByteBuffer.allocate(Md5.BYTES)).array()),
          series.asWritable());
    }
  }
}
