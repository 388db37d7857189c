package io.meterflow.engine.plan;

import io.meterflow.meters.DaySet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * What some results stand on.
 *
 * @param own the last commit of their own store
 * @param compared for forecasts, the last commit of the store of readings
 * @param rules the fingerprint of the rules
 * @param horizon the last day on which silences were estimated
 */
public record Version(long own, long compared, long rules, int horizon) {
  public static final Version NONE = new Version(0, 0, 0, DaySet.FIRST);

  public Packer pack(Packer out) {
    return out.count(own).count(compared).bits(rules).signed(horizon);
  }

  public static Version unpack(Unpacker in) {
    return new Version(in.count(), in.count(), in.bits(), (int) in.signed());
  }
}
