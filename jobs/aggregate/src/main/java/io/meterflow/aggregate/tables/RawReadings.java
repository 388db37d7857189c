package io.meterflow.aggregate.tables;

import io.meterflow.meters.MeterSeries;
import io.meterflow.tables.Md5;
import io.meterflow.tables.readings.ByTimeReader;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The differences of a range of meters. They come hour by hour, and are given meter by meter. */
final class RawReadings implements ByTimeReader.Visitor {
  /** The heap that a reading takes, with room for the lists to grow. */
  static final int BYTES_EACH = 60;

  private final long capacity;
  private final Predicate<Md5> isMember;
  private final Runnable heartbeat;
  private final Object2IntOpenHashMap<Md5> numbers = new Object2IntOpenHashMap<>();
  private final List<String> strangers = new ArrayList<>();
  private final IntArrayList meters = new IntArrayList();
  private final LongArrayList times = new LongArrayList();
  private final LongArrayList written = new LongArrayList();
  private final FloatArrayList differences = new FloatArrayList();
  private int current;
  private long unusable;

  /** The indexes of all readings, by meter; and where each meter's start. */
  private int[] order = {};

  private int[] starts = {};

  RawReadings(long capacity, Predicate<Md5> isMember, Runnable heartbeat) {
    this.capacity = capacity;
    this.isMember = isMember;
    this.heartbeat = heartbeat;
  }

  @Override
  public void row(Md5 meter, Supplier<String> serial) {
    current = numbers.getOrDefault(meter, -1);
    if (current < 0) {
      current = numbers.size();
      numbers.put(meter, current);
      if (!isMember.test(meter)) {
        strangers.add(serial.get());
      }
    }
  }

  @Override
  public boolean difference(long time, float difference, long timestamp) {
    if (Float.isNaN(difference)) {
      unusable++;
      return true;
    }
    meters.add(current);
    times.add(time);
    written.add(timestamp);
    differences.add(difference);
    if ((meters.size() & 0xFFFF) == 0) {
      heartbeat.run();
    }
    return meters.size() < capacity;
  }

  /** Ends the collecting, and returns the meters in the order of their digests. */
  List<Md5> finish() {
    starts = new int[numbers.size() + 1];
    meters.forEach((int meter) -> starts[meter + 1]++);
    for (int meter = 0; meter < numbers.size(); meter++) {
      starts[meter + 1] += starts[meter];
    }
    int[] next = starts.clone();
    order = new int[meters.size()];
    // Backwards, since the table has the newest first.
    for (int index = order.length - 1; index >= 0; index--) {
      order[next[meters.getInt(index)]++] = index;
    }
    return numbers.keySet().stream().sorted().toList();
  }

  /**
   * Gives a meter's readings in time order, with their cells' timestamps. Of a reading in two
   * partitions, the newer counts.
   */
  void fill(Md5 meter, MeterSeries series, LongArrayList timestamps) {
    series.clear();
    timestamps.clear();
    int number = numbers.getOrDefault(meter, -1);
    int from = number < 0 ? 0 : starts[number];
    int to = number < 0 ? 0 : starts[number + 1];
    if (!isAscending(from, to)) {
      IntArrays.mergeSort(
          order,
          from,
          to,
          (a, b) ->
              times.getLong(a) == times.getLong(b)
                  ? Long.compare(written.getLong(b), written.getLong(a))
                  : Long.compare(times.getLong(a), times.getLong(b)));
    }
    for (int at = from; at < to; at++) {
      long time = times.getLong(order[at]);
      if (at == from || time != series.time(series.size() - 1)) {
        series.add(time, Double.NaN, differences.getFloat(order[at]));
        timestamps.add(written.getLong(order[at]));
      }
    }
  }

  private boolean isAscending(int from, int to) {
    for (int at = from + 1; at < to; at++) {
      if (times.getLong(order[at - 1]) >= times.getLong(order[at])) {
        return false;
      }
    }
    return true;
  }

  /** The serials of the meters that are in no group. */
  List<String> strangers() {
    return strangers;
  }

  /** Cells that held no finite float. */
  long unusable() {
    return unusable;
  }
}
