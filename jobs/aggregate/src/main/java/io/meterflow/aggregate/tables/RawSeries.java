package io.meterflow.aggregate.tables;

import io.meterflow.meters.MeterSeries;
import io.meterflow.runtime.Unpacker;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;

/** Joins the parts that {@link RawSeriesBuffer} packed, for one meter after another. */
final class RawSeries {
  private final LongArrayList times = new LongArrayList();
  private final LongArrayList stamps = new LongArrayList();
  private final DoubleArrayList differences = new DoubleArrayList();
  private final MeterSeries series = new MeterSeries();
  private final LongArrayList timestamps = new LongArrayList();

  /**
   * Returns the serial that the rows give, or none. Of a reading that is in two partitions, the
   * newer counts.
   */
  String join(Iterable<BytesWritable> parts) {
    String serial = "";
    times.clear();
    stamps.clear();
    differences.clear();
    for (BytesWritable part : parts) {
      Unpacker in = new Unpacker(part);
      String named = in.text();
      serial = named.isEmpty() ? serial : named;
      for (long time = 0, written = 0; in.hasMore(); ) {
        time += in.signed();
        written += in.signed();
        times.add(time);
        stamps.add(written);
        differences.add(Float.intBitsToFloat(Integer.reverseBytes((int) in.count())));
      }
    }
    fillInTimeOrder(times.elements(), stamps.elements());
    return serial;
  }

  private void fillInTimeOrder(long[] time, long[] stamp) {
    int[] order = new int[times.size()];
    // Backwards, since the table has the newest first: the sort then finds long runs in order.
    Arrays.setAll(order, at -> order.length - 1 - at);
    IntArrays.mergeSort(
        order,
        (a, b) ->
            time[a] == time[b] ? Long.compare(stamp[b], stamp[a]) : Long.compare(time[a], time[b]));
    series.clear();
    timestamps.clear();
    for (int at = 0; at < order.length; at++) {
      if (at == 0 || time[order[at]] != time[order[at - 1]]) {
        series.add(time[order[at]], Double.NaN, differences.getDouble(order[at]));
        timestamps.add(stamp[order[at]]);
      }
    }
  }

  MeterSeries series() {
    return series;
  }

  /** The timestamp of each reading's cell. */
  LongArrayList timestamps() {
    return timestamps;
  }
}
