package io.meterflow.meters;

/** One meter's totals in one zone. On a day that has hours, they add up to it. */
public record HoursAndDays(MeterTotals hours, MeterTotals days) {
  public static final HoursAndDays NONE = new HoursAndDays(MeterTotals.NONE, MeterTotals.NONE);

  public static HoursAndDays of(MeterTotals hours) {
    return new HoursAndDays(hours, hours.rollUp(Granularity.DAY));
  }

  /** With amounts that are known only by the day. A day that has any of those has no hours. */
  public static HoursAndDays of(MeterTotals hours, MeterTotals byDay) {
    return byDay.isEmpty()
        ? of(hours)
        : new HoursAndDays(
            hours.on(DaySet.always().without(byDay.days())),
            hours.rollUp(Granularity.DAY).plus(byDay));
  }

  /** The totals of the days that have no hours. */
  public MeterTotals daysAlone() {
    return days.on(DaySet.always().without(hours.days()));
  }

  public HoursAndDays plus(HoursAndDays other) {
    return new HoursAndDays(hours.plus(other.hours), days.plus(other.days));
  }

  public HoursAndDays on(DaySet some) {
    return new HoursAndDays(hours.on(some), days.on(some));
  }

  /** Either the hours or the days. */
  public MeterTotals at(Granularity granularity) {
    return granularity == Granularity.HOUR ? hours : days;
  }
}
