package io.meterflow.meters.pass;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Unit;
import io.meterflow.meters.spreading.Estimation;
import io.meterflow.meters.spreading.Holidays;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Optional;

/**
 * The choices that decide what a meter's values add up to.
 *
 * @param unit that of the totals. With none, values are taken as they are
 */
public record Rules(
    Booking booking, Estimation.Method method, Holidays holidays, Optional<Unit> unit) {
  public static final Rules DEFAULT = of(Booking.SPREAD);

  public static final Rules DAIAD = of(Booking.AS_DAIAD);

  /**
   * It rises when a change to spreading or estimates gives other totals, to restate stored ones.
   */
  private static final int EDITION = 1;

  /** The same for validation and any other change that reaches totals booked at the reading. */
  private static final int VALIDATION_EDITION = 0;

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
    return new Rules(booking, Estimation.Method.PROFILE, Holidays.none(), Optional.empty());
  }

  public Rules in(Optional<Unit> otherUnit) {
    return new Rules(booking, method, holidays, otherUnit);
  }

  /** These rules, in another unit if they have none. */
  public Rules inAny(Optional<Unit> otherUnit) {
    return unit.isEmpty() ? in(otherUnit) : this;
  }

  /** Energy has a base load, so only a volume that never stops is a leak. */
  public boolean hasLeaks() {
    return unit.isEmpty() || unit.get().quantity() == Unit.Quantity.VOLUME;
  }

  /** A forecast is booked at its stamp, and has no gaps to estimate. */
  public Rules of(Dataset dataset) {
    return dataset == Dataset.FORECASTS && spreads() ? of(Booking.AT_READING).in(unit) : this;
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

  /** It differs wherever the totals can. DAIAD's job and the rows of version 0.1.0 have 0. */
  public long fingerprint() {
    return fingerprint(VALIDATION_EDITION);
  }

  long fingerprint(int validationEdition) {
    long[] hash = {EDITION * 2L + method.ordinal()};
    holidays
        .days()
        .forEachRange(
            (first, last) -> hash[0] = HashCommon.mix(HashCommon.mix(hash[0] + first) + last));
    int ofValues =
        unit.map(known -> known.toString().hashCode()).orElse(0)
            + (asDaiad() ? 0 : validationEdition);
    return (spreads() ? (HashCommon.mix(hash[0]) | 1) << Integer.SIZE : 0)
        | Integer.toUnsignedLong(ofValues);
  }

  /** Whether the rules with a fingerprint spread. */
  public static boolean spreads(long fingerprint) {
    return fingerprint >>> Integer.SIZE != 0;
  }
}
