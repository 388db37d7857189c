package io.meterflow.engine.plan;

import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** Takes a stored point through the pass, for as many days as are wanted. */
public final class PointTotals {
  /** A point in its own store and in that of the readings, as they stood at some commits. */
  public record Histories(
      PointHistory own, Snapshot asOf, PointHistory compared, Snapshot comparedAsOf) {}

  /** Its totals, and the number of values on their days. */
  public record Totals(HoursAndDays totals, long readings) {}

  private final Dataset dataset;
  private final Rules rules;
  private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();

  public PointTotals(Dataset dataset, Rules rules) {
    this.dataset = dataset;
    this.rules = rules;
  }

  public Totals of(ZoneId zone, DaySet days, Histories histories, int horizon) {
    ZoneClock clock = clocks.computeIfAbsent(zone, ZoneClock::new);
    HoursAndDays totals = HoursAndDays.NONE;
    long count = 0;
    for (DayRange piece : histories.own.pieces(days)) {
      Span span = Span.of(piece, zone);
      MeterPass pass =
          histories.own.forTotals(span, histories.asOf, rules.of(dataset), clock, horizon);
      MeterPass actual =
          histories.comparedAsOf.stamp() == 0
              ? null
              : histories.compared.forComparison(span, histories.comparedAsOf, rules);
      totals =
          totals.plus(
              (dataset == Dataset.READINGS
                      ? pass.totals(clock, horizon, span)
                      : pass.forecasts(actual, clock, span))
                  .on(DaySet.of(piece)));
      count += pass.valuesIn(span);
    }
    return new Totals(totals, count);
  }
}
