package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects readings by meter until it is full. */
public final class SeriesBuffer {
  /** The objects around one series' bytes. */
  private static final int SERIES_OVERHEAD_BYTES = 190;

  private final long capacityBytes;
  private Map<String, PackedSeries> bySerial = new HashMap<>();
  private List<PackedSeries> inOrder = new ArrayList<>();
  private @Nullable PackedSeries last;
  private long bytes;

  public SeriesBuffer(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  public void add(Readings reading, Piece piece) {
    // Files run meter by meter or hour by hour, so the meter that came next last time mostly does
    // again.
    PackedSeries series = last == null ? null : last.successor;
    if (series == null || !reading.hasSerial(series.serial)) {
      series = bySerial.computeIfAbsent(reading.serial(), this::start);
      if (last != null) {
        last.successor = series;
      }
    }
    int before = series.array().length;
    series.add(reading, piece);
    bytes += series.array().length - before;
    last = series;
  }

  private PackedSeries start(String serial) {
    PackedSeries series = new PackedSeries(serial);
    inOrder.add(series);
    bytes += SERIES_OVERHEAD_BYTES + 3L * serial.length() + series.array().length;
    return series;
  }

  public boolean isFull() {
    return bytes >= capacityBytes;
  }

  /** Hands over all that was collected. */
  public List<PackedSeries> drain() {
    List<PackedSeries> drained = inOrder;
    bySerial = new HashMap<>();
    inOrder = new ArrayList<>();
    last = null;
    bytes = 0;
    return drained;
  }
}
