package io.meterflow.engine.history;

import io.meterflow.engine.Packing;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * When some commits changed a meter.
 *
 * @param touched the times of the readings that they added, removed or gave another difference
 * @param spread the times whose totals that changes through spreading and estimates
 */
public record MeterChange(TimeSet touched, TimeSet spread) {
  public static MeterChange none() {
    return new MeterChange(new TimeSet(), new TimeSet());
  }

  /** Changes this, and returns it. */
  public MeterChange addAll(MeterChange other) {
    touched.addAll(other.touched);
    spread.addAll(other.spread);
    return this;
  }

  public boolean isEmpty() {
    return touched.isEmpty() && spread.isEmpty();
  }

  /** The local days whose totals can have changed. */
  public DaySet days(ZoneClock clock, boolean spreads) {
    return touched.days(clock).addAll(spreads ? spread.days(clock) : new DaySet());
  }

  public Packer pack(Packer out) {
    return Packing.pack(spread, Packing.pack(touched, out));
  }

  public static MeterChange unpack(Unpacker in) {
    return new MeterChange(Packing.times(in), Packing.times(in));
  }
}
