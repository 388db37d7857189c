package io.meterflow.tables.state;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * The raw readings of all meters on one day: enough to notice later that some have expired.
 *
 * @param oldestCell the timestamp of the cell that expires first
 */
public record DayCensus(long readings, long firstTime, long lastTime, long oldestCell) {
  public static final DayCensus NONE =
      new DayCensus(0, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE);

  public DayCensus plus(long time, long written) {
    return plus(new DayCensus(1, time, time, written));
  }

  public DayCensus plus(DayCensus other) {
    return new DayCensus(
        readings + other.readings,
        Math.min(firstTime, other.firstTime),
        Math.max(lastTime, other.lastTime),
        Math.min(oldestCell, other.oldestCell));
  }

  public Packer pack(Packer out) {
    return out.count(readings).signed(firstTime).signed(lastTime).count(oldestCell);
  }

  public static DayCensus unpack(Unpacker in) {
    return new DayCensus(in.count(), in.signed(), in.signed(), in.count());
  }
}
