package io.meterflow.engine.plan;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * The commits that some results stand on.
 *
 * @param own the last one of their own store
 * @param compared for forecasts, the last one of the store of readings
 */
public record Version(long own, long compared) {
  public static final Version NONE = new Version(0, 0);

  public Packer pack(Packer out) {
    return out.count(own).count(compared);
  }

  public static Version unpack(Unpacker in) {
    return new Version(in.count(), in.count());
  }
}
