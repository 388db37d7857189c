package io.meterflow.meters.balance;

import io.meterflow.meters.Decimals;
import io.meterflow.meters.Measure;
import io.meterflow.meters.Sum;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A district's balance for one bucket.
 *
 * @param inflow with what its customers fed in
 * @param whole whether every bulk meter has a value, and so do any of the customers
 */
public record Balance(
    double inflow, double outflow, double consumption, double missing, boolean whole) {
  /**
   * From the sums of an hour or a day. It is empty if no inflow meter has a value.
   *
   * @param customers how many the district has then, and likewise its bulk meters
   */
  public static Optional<Balance> of(Map<Measure, Sum> sums, int customers, int bulkMeters) {
    Function<Measure, Sum> sum = measure -> sums.getOrDefault(measure, Sum.NONE);
    if (sum.apply(Measure.INFLOW).count() == 0) {
      return Optional.empty();
    }
    boolean anyCustomer =
        Stream.of(Measure.TOTAL, Measure.MISSING, Measure.EXPORT, Measure.EVEN_SHARE)
            .anyMatch(sums::containsKey);
    return Optional.of(
        new Balance(
            sum.apply(Measure.INFLOW).value() + sum.apply(Measure.EXPORT).value(),
            sum.apply(Measure.OUTFLOW).value(),
            sum.apply(Measure.TOTAL).value(),
            sum.apply(Measure.MISSING).value() + sum.apply(Measure.EVEN_SHARE).value(),
            sum.apply(Measure.INFLOW).count() + sum.apply(Measure.OUTFLOW).count() >= bulkMeters
                && (anyCustomer || customers == 0)));
  }

  /** The balance of two times together. */
  public Balance plus(Balance other) {
    return new Balance(
        inflow + other.inflow,
        outflow + other.outflow,
        consumption + other.consumption,
        missing + other.missing,
        whole && other.whole);
  }

  public OptionalDouble loss() {
    return whole
        ? OptionalDouble.of(Decimals.subtract(inflow, outflow + consumption + missing))
        : OptionalDouble.empty();
  }

  /** The loss as a share of what stayed in the district. */
  public OptionalDouble lossShare() {
    return whole && inflow > outflow
        ? OptionalDouble.of(loss().orElseThrow() / (inflow - outflow))
        : OptionalDouble.empty();
  }
}
