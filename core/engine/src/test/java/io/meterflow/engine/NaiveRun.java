package io.meterflow.engine;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Series;
import io.meterflow.meters.Side;
import io.meterflow.meters.Sum;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.User;
import io.meterflow.meters.ZoneClock;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One run over whole series, which folds each bucket in the plainest way. */
final class NaiveRun {
  /** A group's members and their users on any day. */
  record Members(String key, ZoneId zone, IntFunction<Map<String, User>> on) {}

  private NaiveRun() {}

  /** The series have been through the pass. Readings are compared with none. */
  static Map<MemoryAggregates.Key, AggregateRow> rows(
      Map<String, Series> series, Map<String, Series> compared, List<Members> groups, int top) {
    Map<MemoryAggregates.Key, AggregateRow> rows = new HashMap<>();
    for (Members group : groups) {
      Map<MemoryAggregates.Key, Map<Measure, Map<String, Double>>> buckets = new HashMap<>();
      series.forEach(
          (serial, values) -> {
            MeterTotals all =
                MeterPass.hours(values, compared.get(serial), new ZoneClock(group.zone));
            DaySet days = TimeSet.of(values).days(new ZoneClock(group.zone));
            MeterTotals hours = all.on(days.filter(day -> group.on.apply(day).containsKey(serial)));
            for (MeterTotals level :
                MeterTotals.atEveryGranularity(hours, hours.rollUp(Granularity.DAY))) {
              level.forEach(
                  (measure, totals) -> {
                    for (int at = 0; at < totals.size(); at++) {
                      buckets
                          .computeIfAbsent(
                              new MemoryAggregates.Key(
                                  group.key, totals.granularity(), totals.bucket(at)),
                              absent -> new EnumMap<>(Measure.class))
                          .computeIfAbsent(measure, absent -> new HashMap<>())
                          .put(serial, totals.total(at));
                    }
                  });
            }
          });
      buckets.forEach((key, measures) -> rows.put(key, row(key, measures, group, top)));
    }
    return rows;
  }

  private static AggregateRow row(
      MemoryAggregates.Key key,
      Map<Measure, Map<String, Double>> measures,
      Members group,
      int top) {
    Map<String, User> users = new HashMap<>();
    IntStream.rangeClosed(
            key.granularity().firstDayOf(key.bucket()), key.granularity().lastDayOf(key.bucket()))
        .mapToObj(group.on)
        .forEach(users::putAll);
    Map<Measure, Sum> sums = new EnumMap<>(Measure.class);
    measures.forEach(
        (measure, totals) ->
            sums.put(
                measure,
                new Sum(
                    totals.size(),
                    totals.values().stream()
                        .map(BigDecimal::new)
                        .reduce(BigDecimal::add)
                        .orElseThrow()
                        .doubleValue(),
                    0)));
    List<List<AggregateRow.Rank>> sides =
        Side.BOTH.stream()
            .map(
                side ->
                    measures.get(Measure.TOTAL).entrySet().stream()
                        .map(
                            total ->
                                new AggregateRow.Rank(
                                    total.getKey(),
                                    users.get(total.getKey()),
                                    total.getValue() + 0.0))
                        .sorted(AggregateRow.Rank.order(side))
                        .limit(top)
                        .toList())
            .toList();
    return new AggregateRow(
        sums,
        sides.get(1).get(0).total(),
        sides.get(0).get(0).total(),
        OptionalInt.of(users.size()),
        sides.get(0),
        sides.get(1));
  }

  /** The row with each sum as the nearest double. */
  static AggregateRow rounded(AggregateRow row) {
    Map<Measure, Sum> sums = new EnumMap<>(Measure.class);
    row.sums().forEach((measure, sum) -> sums.put(measure, new Sum(sum.count(), sum.value(), 0)));
    return new AggregateRow(sums, row.min(), row.max(), row.members(), row.top(), row.bottom());
  }
}
