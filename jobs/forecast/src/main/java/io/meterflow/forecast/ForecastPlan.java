package io.meterflow.forecast;

import io.meterflow.engine.MemberPacking;
import io.meterflow.engine.Packing;
import io.meterflow.forecast.model.Hours;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.spreading.Holidays;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What a run is to work out.
 *
 * @param firstDay empty for the day after the last whole one
 * @param leftOut days that are to get no forecasts
 * @param dated the members of those groups that have any which are not plain
 */
record ForecastPlan(
    OptionalInt firstDay,
    int days,
    DaySet leftOut,
    int backtestWeeks,
    Holidays holidays,
    Map<Integer, DatedMembers> dated) {
  static final CacheFile<ForecastPlan> CACHED =
      new CacheFile<>("forecast-plan", ForecastPlan::pack, ForecastPlan::unpack);

  /**
   * A stretch of real time within one hour of the clock. An hour that the clock repeats has two.
   *
   * @param hour that of the clock, counted from the first day's midnight
   */
  record Stretch(Span span, int hour) {
    /** 1, unless the clock changes by less than an hour. */
    double share() {
      return span.seconds() / 3600.0;
    }
  }

  /** The real hours that get a forecast. */
  List<Stretch> stretches(int first, ZoneId zone) {
    ZoneClock clock = new ZoneClock(zone);
    List<Stretch> stretches = new ArrayList<>();
    for (long time = clock.startOf(first);
        time < clock.startOf(first + days);
        time = clock.endOfHour(time)) {
      int hour = clock.hourOf(time) - first * Hours.IN_DAY;
      if (hour >= 0 && hour < days * Hours.IN_DAY && !leftOut.contains(clock.dayOf(time))) {
        stretches.add(new Stretch(new Span(time, clock.endOfHour(time)), hour));
      }
    }
    return stretches;
  }

  DaySet daysIn(int group, String point) {
    DatedMembers members = dated.get(group);
    return members == null ? DaySet.always() : members.daysOf(point, MemberRole.CUSTOMER);
  }

  private void pack(Packer out) {
    out.flag(firstDay.isPresent());
    firstDay.ifPresent(out::signed);
    Packing.pack(leftOut, out.count(days)).count(backtestWeeks);
    MemberPacking.packDated(dated, Packing.pack(holidays.days(), out));
  }

  private static ForecastPlan unpack(Unpacker in) {
    return new ForecastPlan(
        in.flag() ? OptionalInt.of((int) in.signed()) : OptionalInt.empty(),
        in.smallCount(),
        Packing.days(in),
        in.smallCount(),
        new Holidays(Packing.days(in)),
        MemberPacking.dated(in));
  }
}
