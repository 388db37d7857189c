package io.meterflow.meters.pass;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.ForecastError;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Quality;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.points.Fitting;
import io.meterflow.meters.points.Installation;
import io.meterflow.meters.points.Installations;
import io.meterflow.meters.spreading.Account;
import io.meterflow.meters.spreading.EstimateTrial;
import io.meterflow.meters.spreading.Spreading;
import io.meterflow.meters.validation.Validated;
import io.meterflow.meters.validation.Validation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One supply point's way from the values of its meters, as they were delivered, to its totals.
 * Files and tables both go through it, so they cannot disagree.
 */
public final class MeterPass {
  /**
   * A meter's channels.
   *
   * @param known the time for which they have all of its values
   */
  public record Delivered(String serial, List<Series> channels, Span known) {
    /** A copy with only the values that lie in a span, and whose periods end in it. */
    public Delivered within(Span span) {
      return new Delivered(
          serial, channels.stream().map(series -> within(series, span)).toList(), span);
    }

    private static Series within(Series series, Span span) {
      int from = series.indexFrom(span.start());
      int to = series.indexFrom(span.end());
      while (to > from && series.time(to - 1) + series.period(to - 1) > span.end()) {
        to--;
      }
      Series part = new Series(to - from).in(series.channel());
      part.addAll(series, from, to, UnaryOperator.identity());
      return part;
    }
  }

  private final Rules rules;
  private final List<Line> lines = new ArrayList<>(1);

  /** For a meter that has no row in a meters file. Validates each channel's series, in place. */
  public MeterPass(List<Series> delivered, Rules rules) {
    this("", List.of(new Delivered("", delivered, Span.ALWAYS)), Installations.NONE, rules);
  }

  /** It changes the series of those meters that have no rows. */
  public MeterPass(String point, List<Delivered> meters, Installations installations, Rules rules) {
    this.rules = rules;
    for (Delivered meter : meters) {
      List<Installation> rows = installations.ofSerial(meter.serial);
      Fitting fitting =
          rows.isEmpty()
              ? null
              : new Fitting(meter.channels, rows, point, meter.known, rules.unit());
      List<Line> own = new ArrayList<>(meter.channels.size());
      for (Series series : meter.channels) {
        own.add(new Line(meter.serial, validate(series, fitting), own, fitting));
      }
      lines.addAll(own);
    }
  }

  private Validated validate(Series delivered, @Nullable Fitting fitting) {
    if (fitting == null) {
      return validate(delivered, rules);
    }
    Fitting.Fitted fitted = fitting.apply(delivered);
    return validate(fitted.series(), rules).withNotes(fitted.outside());
  }

  /** Gives each value of a series its difference, in place. That is NaN if it is set aside. */
  public static Validated validate(Series series, Rules rules) {
    rules.unit().ifPresent(series::convertTo);
    Validated validated = Validation.apply(series, rules.asDaiad());
    for (int index = 0; rules.asDaiad() && index < series.size(); index++) {
      series.setDifference(index, (float) series.difference(index) + 0f);
    }
    return validated;
  }

  public Rules rules() {
    return rules;
  }

  public List<Line> lines() {
    return lines;
  }

  public long valuesIn(Span span) {
    return lines.stream()
        .map(Line::series)
        .mapToLong(series -> series.indexFrom(span.end()) - series.indexFrom(span.start()))
        .sum();
  }

  /** The time of the first good reading; {@link Long#MAX_VALUE} if there is none. */
  public long firstReading() {
    long first = Long.MAX_VALUE;
    for (Line line : lines) {
      Series series = line.series();
      int at = 0;
      while (at < series.size() && !isGood(series, at)) {
        at++;
      }
      first = at == series.size() ? first : Math.min(first, series.time(at));
    }
    return first;
  }

  private static boolean isGood(Series series, int at) {
    return !Double.isNaN(series.difference(at)) && series.get(Series.Attribute.DECLARED, at) == 0;
  }

  /** The time of the last good reading; {@link Long#MIN_VALUE} if there is none. */
  public long lastReading() {
    long last = Long.MIN_VALUE;
    for (Line line : lines) {
      Series series = line.series();
      int at = series.size() - 1;
      while (at >= 0 && !isGood(series, at)) {
        at--;
      }
      last = at < 0 ? last : Math.max(last, series.time(at));
    }
    return last;
  }

  /** Whether no meter of the point has any value, even one that is set aside. */
  public boolean isEmpty() {
    for (Line line : lines) {
      if (line.series().size() > 0 || !line.values().notes().isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** It is empty if the point has no such meter and channel. */
  public Line line(String serial, Channel channel) {
    for (Line line : lines) {
      if (line.serial().equals(serial) && line.channel().equals(channel)) {
        return line;
      }
    }
    return new Line(serial, validate(new Series(0).in(channel), rules), List.of(), null);
  }

  /** For a pass over a single meter. */
  public Validated of(Channel channel) {
    return line(lines.isEmpty() ? "" : lines.get(0).serial(), channel).values();
  }

  /** Each reading's difference, added up over the import channels. */
  public Series differences() {
    return differences(Channel.Direction.IMPORT);
  }

  /** The same, unless the meter only exports. It shows when the meter was read. */
  public Series activity() {
    Series imported = differences();
    return imported.size() > 0 ? imported : differences(Channel.Direction.EXPORT);
  }

  private Series differences(Channel.Direction direction) {
    List<Series> parts = new ArrayList<>(1);
    for (Line line : lines) {
      if (line.channel().direction() == direction && line.series().size() > 0) {
        parts.add(line.counted());
      }
    }
    if (parts.size() == 1) {
      return parts.get(0);
    }
    SortedMap<Long, Double> byTime = new TreeMap<>();
    Set<Long> estimated = new HashSet<>();
    for (Series series : parts) {
      for (int index = 0; index < series.size(); index++) {
        if (!Double.isNaN(series.difference(index))) {
          byTime.merge(series.time(index), series.difference(index), Double::sum);
          if (series.quality(index) != Quality.ACTUAL) {
            estimated.add(series.time(index));
          }
        }
      }
    }
    Series sum = new Series(byTime.size()).in(new Channel(direction, ""));
    byTime.forEach((time, difference) -> sum.add(time, Double.NaN, Decimals.tidy(difference)));
    estimated.forEach(
        time -> sum.set(Series.Attribute.QUALITY, sum.indexOf(time), Quality.ESTIMATED.ordinal()));
    return sum;
  }

  /**
   * The totals of the local days within a span. Those of other days may be incomplete.
   *
   * @param horizon the last local day on which a silence is estimated
   */
  public HoursAndDays totals(ZoneClock clock, int horizon, Span span) {
    return sum(
        line ->
            rules.spreads()
                ? Spreading.book(line.steps(), rules.estimation(horizon), clock, span)
                : line.atReadings(clock));
  }

  /** Gives an account what one of its lines adds to those totals. */
  public void book(Line line, ZoneClock clock, int horizon, Span span, Account account) {
    if (rules.spreads()) {
      Spreading.book(line.steps(), rules.estimation(horizon), clock, span, account);
    } else {
      line.bookAtReadings(account);
    }
  }

  /** Tries the estimates on the readings of the first channel. */
  public EstimateTrial trial(ZoneClock clock) {
    return new EstimateTrial(lines.get(0).steps(), rules.estimation(DaySet.FIRST), clock);
  }

  private HoursAndDays sum(Function<Line, HoursAndDays> ofLine) {
    HoursAndDays sum = HoursAndDays.NONE;
    for (Line line : lines) {
      HoursAndDays own = ofLine.apply(line);
      sum =
          sum.plus(
              line.imports() ? own : new HoursAndDays(exported(own.hours()), exported(own.days())));
    }
    return sum;
  }

  private static MeterTotals exported(MeterTotals totals) {
    BucketTotals total = totals.of(Measure.TOTAL);
    return total == null ? MeterTotals.NONE : MeterTotals.of(Measure.EXPORT, total);
  }

  /**
   * The totals of a meter's forecasts, with their errors where its readings measured a whole hour.
   * A meter that has no hours is compared by the day.
   */
  public HoursAndDays forecasts(@Nullable MeterPass readings, ZoneClock clock, Span span) {
    HoursAndDays forecast = sum(line -> line.atReadings(clock));
    if (readings == null) {
      return forecast;
    }
    HoursAndDays actual =
        readings.sum(
            line ->
                readings.rules.spreads()
                    ? Spreading.measured(line.steps(), clock, span)
                    : line.atReadings(clock));
    return forecast.plus(
        HoursAndDays.of(
            ForecastError.between(actual.hours(), forecast.hours()),
            ForecastError.between(actual.daysAlone(), forecast.days())));
  }
}
