package io.meterflow.meters.spreading;

import io.meterflow.meters.DaySet;

/** The local days that count as Sundays. */
public record Holidays(DaySet days) {
  static final int SATURDAY = 5;
  static final int SUNDAY = 6;

  /** The first day of the epoch is a Thursday. */
  private static final int THURSDAY = 3;

  public static Holidays none() {
    return new Holidays(new DaySet());
  }

  /** From 0 for Monday to 6 for Sunday. */
  public int weekday(int day) {
    return days.contains(day) ? SUNDAY : Math.floorMod(day + THURSDAY, 7);
  }

  public static boolean isWeekend(int weekday) {
    return weekday >= SATURDAY;
  }
}
