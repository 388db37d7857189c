package io.meterflow.engine.plan;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * A zone's days whose readings had expired before the store was made. No run restates them.
 *
 * @param totalled those for which the store has each meter's day total
 * @param lost those of which only the rows of aggregates are left
 */
public record FrozenDays(DaySet totalled, DaySet lost) {
  public static FrozenDays none() {
    return new FrozenDays(new DaySet(), new DaySet());
  }

  public DaySet all() {
    return totalled.or(lost);
  }

  FrozenDays without(DaySet days) {
    return new FrozenDays(totalled.without(days), lost.without(days));
  }

  public Packer pack(Packer out) {
    return Packing.pack(lost, Packing.pack(totalled, out));
  }

  public static FrozenDays unpack(Unpacker in) {
    return new FrozenDays(Packing.days(in), Packing.days(in));
  }
}
