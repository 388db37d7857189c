package io.meterflow.meters.pass;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.spreading.Estimation;
import io.meterflow.meters.spreading.Holidays;
import it.unimi.dsi.fastutil.HashCommon;

/** The choices that decide what a meter's values add up to. */
public record Rules(Booking booking, Estimation.Method method, Holidays holidays) {
  public static final Rules DEFAULT =
      new Rules(Booking.SPREAD, Estimation.Method.PROFILE, Holidays.none());

  public static final Rules DAIAD = of(Booking.AS_DAIAD);

  /**
   * It rises whenever a change to the code gives other totals, so that stored ones are restated.
   */
  private static final int EDITION = 1;

  /** Where a register's step is counted. The store keeps it by ordinal. */
  public enum Booking {
    /** In the time between its two readings. What no reading covers is estimated. */
    SPREAD,
    /** Whole at the second reading, with nothing estimated. */
    AT_READING,
    /** The same, as DAIAD's job does it: in float32, with its tables' differences as they stand. */
    AS_DAIAD
  }

  public static Rules of(Booking booking) {
    return new Rules(booking, Estimation.Method.PROFILE, Holidays.none());
  }

  /** A forecast is booked at its stamp, and has no gaps to estimate. */
  public Rules of(Dataset dataset) {
    return dataset == Dataset.FORECASTS && spreads() ? of(Booking.AT_READING) : this;
  }

  public boolean spreads() {
    return booking == Booking.SPREAD;
  }

  public boolean asDaiad() {
    return booking == Booking.AS_DAIAD;
  }

  Estimation estimation(int horizon) {
    return new Estimation(method, holidays, horizon);
  }

  /** It differs wherever the totals can. It is 0 for booking at the reading. */
  public long fingerprint() {
    long[] hash = {EDITION * 2L + method.ordinal()};
    holidays
        .days()
        .forEachRange(
            (first, last) -> hash[0] = HashCommon.mix(HashCommon.mix(hash[0] + first) + last));
    return spreads() ? hash[0] : 0;
  }
}
