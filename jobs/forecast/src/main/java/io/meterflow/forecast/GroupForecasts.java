package io.meterflow.forecast;

import io.meterflow.forecast.model.Backtest;
import io.meterflow.forecast.model.Band;
import io.meterflow.forecast.model.Outlook;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.ForecastError;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.ZoneClock;
import io.meterflow.results.Column;
import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes group-forecasts.csv and backtest.csv. */
final class GroupForecasts {
  static final String FORECASTS = "group-forecasts";
  private static final String BACKTEST = "backtest";

  /** Sums differ in their last bits with the order of their terms, so fewer digits are written. */
  private static final int SUM_DIGITS = 11;

  private static final int SCORE_DIGITS = 6;

  private final Results results;
  private final List<Group> groups;

  GroupForecasts(Results results, List<Group> groups) {
    this.results = results;
    this.groups = groups;
  }

  /** Returns the rows of each file. */
  Map<String, Long> write() throws IOException {
    Map<String, Long> written = new LinkedHashMap<>();
    try (Rows rows =
        create(
            FORECASTS,
            Column.text("bucket"),
            Column.number("forecast"),
            Column.optionalNumber("low"),
            Column.optionalNumber("high"))) {
      Band.Judge judge = new Band.Judge(results.firstDay(), results.plan().holidays());
      List<ForecastPlan.Stretch> stretches = results.stretches();
      GroupSums.readOutlooks(
          results,
          (group, sums) ->
              write(groups.get(group), sums, judge.of(sums.history()), stretches, rows));
      written.put(results.format().fileName(FORECASTS), rows.rows());
    }
    if (results.plan().backtestWeeks() > 0) {
      try (Rows rows =
          create(
              BACKTEST,
              Column.whole("hours"),
              Column.number("actual"),
              Column.number("forecast"),
              Column.number("bias"),
              Column.optionalNumber("group_wape"),
              Column.optionalNumber("week_before_wape"))) {
        GroupSums.readBacktests(results, (group, sums) -> write(groups.get(group), sums, rows));
        written.put(results.format().fileName(BACKTEST), rows.rows());
      }
    }
    return written;
  }

  private Rows create(String name, Column... own) throws IOException {
    return results.create(
        name,
        Stream.concat(
                Stream.of("group_type", "group_key", "area_key").map(Column::text), Stream.of(own))
            .toList());
  }

  private static Rows.Cells name(Group group, Rows rows) {
    return rows.encode(group.type().name(), group.key(), group.areaKey());
  }

  private record Hour(double forecast, double low, double high) {
    Hour plus(Hour other) {
      return new Hour(forecast + other.forecast, low + other.low, high + other.high);
    }
  }

  /** As in aggregates.csv, a bucket is an hour of the group's own clock. */
  private static void write(
      Group group,
      Outlook sums,
      Optional<Band> band,
      List<ForecastPlan.Stretch> stretches,
      Rows rows)
      throws IOException {
    ZoneClock clock = new ZoneClock(group.zone());
    SortedMap<Integer, Hour> buckets = new TreeMap<>();
    for (ForecastPlan.Stretch stretch : stretches) {
      int hour = stretch.hour();
      double forecast = sums.forecast(hour);
      double share = stretch.share();
      buckets.merge(
          clock.hourOf(stretch.span().start()),
          new Hour(
              share * forecast,
              share * band.map(own -> own.low(hour, forecast)).orElse(0.0),
              share * band.map(own -> own.high(hour, forecast)).orElse(0.0)),
          Hour::plus);
    }
    Rows.Cells name = name(group, rows);
    double parts =
        Decimals.powerOfTen(
            MeterForecasts.placesOf(
                buckets.values().stream().mapToDouble(Hour::high).max().orElse(0)));
    for (Map.Entry<Integer, Hour> bucket : buckets.entrySet()) {
      Hour hour = bucket.getValue();
      double forecast = Decimals.round(hour.forecast, SUM_DIGITS);
      rows.cells(name)
          .cells(rows.encode(Granularity.HOUR.startOf(bucket.getKey()).toString()))
          .number(forecast)
          .number(
              band.isEmpty()
                  ? OptionalDouble.empty()
                  : OptionalDouble.of(Math.min(forecast, Math.rint(hour.low * parts) / parts)))
          .number(
              band.isEmpty()
                  ? OptionalDouble.empty()
                  : OptionalDouble.of(Math.max(forecast, Math.rint(hour.high * parts) / parts)))
          .endRow();
    }
  }

  private static void write(Group group, Backtest sums, Rows rows) throws IOException {
    if (sums.hours() > 0) {
      ForecastError error = sums.ofForecast();
      double actual = Decimals.round(error.actual(), SUM_DIGITS);
      double forecast = Decimals.round(error.forecast(), SUM_DIGITS);
      rows.cells(name(group, rows))
          .whole(sums.hours())
          .number(actual)
          .number(forecast)
          .number(Decimals.subtract(forecast, actual))
          .number(score(error))
          .number(score(sums.ofWeekBefore()))
          .endRow();
    }
  }

  private static OptionalDouble score(ForecastError error) {
    return error.wape().stream().map(wape -> Decimals.round(wape, SCORE_DIGITS)).findAny();
  }
}
