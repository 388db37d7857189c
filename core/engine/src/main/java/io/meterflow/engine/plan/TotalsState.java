package io.meterflow.engine.plan;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * How far the meters' day totals of one view can be used.
 *
 * @param stale the days whose totals must be worked out again before any run uses them
 */
public record TotalsState(Version version, DaySet stale) {
  public static TotalsState none() {
    return new TotalsState(Version.NONE, DaySet.always());
  }

  public byte[] pack() {
    return Packing.pack(stale, version.pack(new Packer())).toByteArray();
  }

  public static TotalsState unpack(Unpacker in) {
    return new TotalsState(Version.unpack(in), Packing.days(in));
  }
}
