package io.meterflow.meters.pass;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Channel;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Quality;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.points.Fitting;
import io.meterflow.meters.spreading.Account;
import io.meterflow.meters.spreading.Cover;
import io.meterflow.meters.spreading.Steps;
import io.meterflow.meters.validation.Validated;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One channel of one meter at a supply point, after validation. */
public final class Line {
  private final String serial;
  private final Validated values;

  /** All lines of its meter, itself included. */
  private final List<Line> meter;

  private final @Nullable Fitting fitting;
  private @Nullable Steps ownSteps;
  private @Nullable Steps steps;

  Line(String serial, Validated values, List<Line> meter, @Nullable Fitting fitting) {
    this.serial = serial;
    this.values = values;
    this.meter = meter;
    this.fitting = fitting;
  }

  /** It is empty in a pass over a meter that has no name. */
  public String serial() {
    return serial;
  }

  public Validated values() {
    return values;
  }

  public Series series() {
    return values.series();
  }

  public Channel channel() {
    return series().channel();
  }

  public boolean imports() {
    return channel().direction() == Channel.Direction.IMPORT;
  }

  /** Whether it is the register that its meter's dial shows. */
  public boolean isDial() {
    List<Series> channels = new ArrayList<>(meter.size());
    for (Line line : meter) {
      channels.add(line.series());
    }
    return series().equals(Fitting.dialOf(channels));
  }

  /** Whether the meters file has a closing read at that time or later. */
  boolean closesFrom(long time) {
    return fitting != null && fitting.lastClosing() >= time;
  }

  /** Whether the meters file has a read in a span. Whether it counts turns on readings far away. */
  boolean hasReadIn(Span span) {
    return fitting != null && fitting.hasReadIn(span);
  }

  /** Its steps, without the time that the meter's other channels stand for. */
  public Steps steps() {
    if (steps == null) {
      List<Steps> alike = others(other -> other.direction() == channel().direction());
      steps =
          alike.isEmpty()
              ? ownSteps()
              : Cover.clip(ownSteps(), new Cover(totals()), new Cover(alike));
    }
    return steps;
  }

  private Steps ownSteps() {
    if (ownSteps == null) {
      Steps all = Steps.of(values);
      ownSteps = fitting == null ? all : Cover.whileFitted(all, fitting.periods());
    }
    return ownSteps;
  }

  private List<Steps> totals() {
    return others(other -> other.includes(channel()));
  }

  /** The steps of those of the meter's other channels that have values and pass a test. */
  private List<Steps> others(Predicate<Channel> wanted) {
    List<Steps> found = new ArrayList<>(0);
    for (Line other : meter) {
      if (!other.equals(this) && other.series().size() > 0 && wanted.test(other.channel())) {
        found.add(other.ownSteps());
      }
    }
    return found;
  }

  /** Its values, without those that a total includes. */
  public Series counted() {
    Series series = series();
    List<Steps> totals = meter.size() == 1 ? List.of() : totals();
    if (totals.isEmpty()) {
      return series;
    }
    Cover cover = new Cover(totals);
    // A register's difference lies before its stamp.
    return series.select(at -> !cover.contains(series.time(at) - (series.hasRegister(at) ? 1 : 0)));
  }

  HoursAndDays atReadings(ZoneClock clock) {
    Series series = counted();
    MeterTotals hours = MeterTotals.of(Measure.TOTAL, BucketTotals.hoursOf(series, clock));
    if (series.has(Series.Attribute.QUALITY)) {
      Series estimates = series.select(index -> series.quality(index) != Quality.ACTUAL);
      hours = hours.plus(MeterTotals.of(Measure.ESTIMATED, BucketTotals.hoursOf(estimates, clock)));
    }
    return HoursAndDays.of(hours);
  }

  void bookAtReadings(Account account) {
    Series series = counted();
    for (int at = 0; at < series.size(); at++) {
      if (!Double.isNaN(series.difference(at))) {
        long time = series.time(at);
        int estimated = series.quality(at) == Quality.ACTUAL ? 0 : Steps.ESTIMATED;
        account.book(time, time, time, series.difference(at), Steps.STAMPED | estimated);
      }
    }
  }
}
