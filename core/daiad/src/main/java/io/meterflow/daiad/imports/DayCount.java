package io.meterflow.daiad.imports;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * A summary of some readings of one day.
 *
 * @param oldestCell the timestamp of the cell that expires first
 */
public record DayCount(long readings, long firstTime, long lastTime, long oldestCell) {
  public static final DayCount NONE =
      new DayCount(0, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE);

  DayCount plus(DayCount other) {
    return new DayCount(
        readings + other.readings,
        Math.min(firstTime, other.firstTime),
        Math.max(lastTime, other.lastTime),
        Math.min(oldestCell, other.oldestCell));
  }

  Packer pack(Packer out) {
    return out.count(readings).signed(firstTime).signed(lastTime).count(oldestCell);
  }

  public static DayCount unpack(Unpacker in) {
    return new DayCount(in.count(), in.signed(), in.signed(), in.count());
  }
}
