package io.meterflow.usage.billing;

import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.spreading.Holidays;
import io.meterflow.runtime.Memo;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.time.ZoneId;

/** A run's cycles, with the slots of each, which all meters share. Not thread-safe. */
public final class BillingCalendar {
  private static final int MOST_KEPT = 1000;

  /** The lengths of window that a meter's step is rounded up to, in minutes. */
  private static final int[] WINDOWS = {
    1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 180, 240, 360, 480, 720, 1440
  };

  /** A step a little longer than a window, as stamps wander, still fits it. */
  private static final double LEEWAY = 0.9;

  private final Cycles cycles;
  private final ZoneClock clock;
  private final int peakMinutes;
  private final int bands;
  private final Memo<Integer, Slots> bandSlots;
  private final Memo<Integer, Memo<Integer, Slots>> windows;

  public BillingCalendar(
      Cycles cycles, ZoneId zone, Tariff tariff, Holidays holidays, int peakMinutes) {
    this.cycles = cycles;
    this.peakMinutes = peakMinutes;
    clock = new ZoneClock(zone);
    bands = tariff.bands().size();
    Memo<Integer, Slots> ofCycles =
        new Memo<>(
            MOST_KEPT,
            cycle ->
                Slots.ofBands(
                    cycles.firstDay(cycle), cycles.lastDay(cycle), zone, tariff, holidays));
    bandSlots = ofCycles;
    windows =
        new Memo<>(
            WINDOWS.length + 1,
            minutes ->
                new Memo<>(MOST_KEPT, cycle -> Slots.ofWindows(ofCycles.of(cycle), zone, minutes)));
  }

  public static int peakMinutes(Settings settings) {
    return settings.get(
        "meterflow.usage.peak-minutes",
        text -> {
          int minutes = Parsers.wholeNumber(1, Tariff.MINUTES_PER_DAY).apply(text);
          if (60 % minutes != 0 && (minutes % 60 != 0 || Tariff.MINUTES_PER_DAY % minutes != 0)) {
            throw new IllegalArgumentException(
                "give minutes that divide an hour, or whole hours that divide a day");
          }
          return minutes;
        });
  }

  public Cycles cycles() {
    return cycles;
  }

  public ZoneClock clock() {
    return clock;
  }

  int bands() {
    return bands;
  }

  Slots bandSlots(int cycle) {
    return bandSlots.of(cycle);
  }

  public Slots windows(int cycle, int minutes) {
    return windows.of(minutes).of(cycle);
  }

  /** The minutes of the window for a meter's step. It is a multiple of the shortest. */
  int windowFor(long stepSeconds) {
    if (60L * peakMinutes >= LEEWAY * stepSeconds) {
      return peakMinutes;
    }
    for (int minutes : WINDOWS) {
      if (minutes % peakMinutes == 0 && 60L * minutes >= LEEWAY * stepSeconds) {
        return minutes;
      }
    }
    return Tariff.MINUTES_PER_DAY;
  }

  /** The time of some days. */
  public Span span(int firstDay, int lastDay) {
    return new Span(clock.endOf(firstDay - 1), clock.endOf(lastDay));
  }
}
