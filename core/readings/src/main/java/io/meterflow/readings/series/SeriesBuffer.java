package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import io.meterflow.runtime.MeterPages;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/* Collects readings until it is full, and then gives them meter by meter. */
public final class SeriesBuffer {
  private static final int BYTES_PER_METER = 130;

  /** The series of one meter after another. */
  public static final class Sorted {
    private final SerialNumbers serials;
    private final MeterPages.Sorted meters;

    private Sorted(SerialNumbers serials, MeterPages.Sorted meters) {
      this.serials = serials;
      this.meters = meters;
    }

    /** Sets the next meter's serial and packed series, if there is one. */
    public boolean next(Text serial, BytesWritable series) {
      if (!meters.next()) {
        return false;
      }
      serial.set(serials.serial(meters.meter()));
      series.set(meters.bytes(), meters.start(), meters.length());
      return true;
    }
  }

  private final long capacityBytes;
  private final MeterPages pages = new MeterPages();
  private final SerialNumbers serials = new SerialNumbers();

  private long[] state = {};

  public SeriesBuffer(long capacityBytes) {
    this.capacityBytes = Math.min(capacityBytes, Integer.MAX_VALUE);
  }

  /** Adds a reading. Each piece of a task has a number of its own, from 1. */
  public void add(Readings reading, PieceId piece, int pieceNumber) {
    int meter = serials.numberOf(reading);
    int at = meter * PackedSeries.STATE_LONGS;
    if (at == state.length) {
      state = Arrays.copyOf(state, (meter + meter / 2 + 1) * PackedSeries.STATE_LONGS);
    }
    PackedSeries.pack(reading, piece, pieceNumber, state, at, pages.begin());
    pages.end(meter);
  }

  public boolean isFull() {
    return pages.bytes() + (long) serials.size() * BYTES_PER_METER >= capacityBytes;
  }

  /** Sorts what was collected. The buffer is spent after this. */
  public Sorted sort() {
    return new Sorted(serials, pages.sort(serials.size()));
  }
}
