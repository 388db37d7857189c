package io.meterflow.meters.pass;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.validation.Validated;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds series for tests, and takes them through the pass. */
final class Meter {
  static final long HOUR = 3600;
  static final long DAY = 24 * HOUR;
  static final ZoneId MADRID = ZoneId.of("Europe/Madrid");

  /** A Monday. */
  static final int FIRST_DAY = (int) LocalDate.of(2024, 5, 6).toEpochDay();

  static final long START = midnight(FIRST_DAY);

  private Meter() {}

  static long midnight(int day) {
    return LocalDate.ofEpochDay(day).atStartOfDay(MADRID).toEpochSecond();
  }

  static double[] numbers(String text) {
    return Stream.of(text.split(" +")).mapToDouble(Double::parseDouble).toArray();
  }

  static Series registers(long start, long step, double... registers) {
    Series series = new Series();
    for (double register : registers) {
      series.add(start + series.size() * step, register, Double.NaN);
    }
    return series;
  }

  /** A value that is NaN is left out. */
  static Series stated(long start, long step, double... amounts) {
    Series series = new Series();
    for (int at = 0; at < amounts.length; at++) {
      if (!Double.isNaN(amounts[at])) {
        series.add(start + at * step, Double.NaN, amounts[at]);
      }
    }
    return series;
  }

  static Validated validate(Series series) {
    return MeterPass.validate(series.copy(), Rules.DEFAULT);
  }

  static double total(Validated values) {
    return Decimals.tidy(
        IntStream.range(0, values.series().size())
            .mapToDouble(values.series()::difference)
            .filter(Double::isFinite)
            .sum());
  }

  static HoursAndDays totals(Series series, Rules rules, int horizon) {
    return new MeterPass(List.of(series.copy()), rules)
        .totals(new ZoneClock(MADRID), horizon, Span.ALWAYS);
  }

  static HoursAndDays totals(Series series) {
    return totals(series, Rules.DEFAULT, DaySet.FIRST);
  }

  /** A measure's totals by bucket, counted from the first of {@link #FIRST_DAY}. */
  static SortedMap<Integer, Double> of(MeterTotals totals, Measure measure) {
    SortedMap<Integer, Double> found = new TreeMap<>();
    BucketTotals buckets = totals.of(measure);
    for (int at = 0; buckets != null && at < buckets.size(); at++) {
      found.put(
          buckets.bucket(at) - buckets.granularity().firstBucketOf(FIRST_DAY), buckets.total(at));
    }
    return found;
  }

  static double sum(MeterTotals totals, Measure measure) {
    return of(totals, measure).values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
