package io.meterflow.meters;

import io.meterflow.meters.balance.Balance;
import java.util.Optional;

/**
 * A group's lowest hourly total in the small hours of a day, when little but leaks run.
 *
 * @param missing what the members that have no value in that hour are estimated to have used
 * @param balance that of the hour, if the group has an inflow
 */
public record NightFlow(int hour, double flow, double missing, Optional<Balance> balance) {
  /** The first of those hours, and the one after the last. */
  public static final int FROM = 2;

  public static final int UNTIL = 5;

  /** Whether an {@link Granularity#HOUR} bucket counts. */
  public static boolean covers(int hour) {
    int ofDay = Math.floorMod(hour, 24);
    return ofDay >= FROM && ofDay < UNTIL;
  }

  public int day() {
    return Granularity.HOUR.firstDayOf(hour);
  }

  /** The lower of this and a later hour of its night. On a tie, the lower inflow, or else this. */
  public NightFlow orLower(NightFlow later) {
    int byUse = Double.compare(later.use(), use());
    return byUse < 0 || (byUse == 0 && later.inflow() < inflow()) ? later : this;
  }

  /** An hour is not the lowest just because some members were silent. */
  private double use() {
    return Decimals.tidy(flow + balance.map(Balance::missing).orElse(missing)) + 0.0;
  }

  private double inflow() {
    return balance.isPresent() ? balance.get().inflow() : Double.POSITIVE_INFINITY;
  }
}
