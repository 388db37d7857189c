package io.meterflow.cli.sample;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.SplittableRandom;

/** A water meter and the home behind it. Volumes are in tenths of a litre. */
final class Household {
  /**
   * Use by local hour, against an average of 1: quiet nights, and peaks in the morning and evening.
   */
  private static final double[] RHYTHM = {
    0.3, 0.15, 0.1, 0.1, 0.1, 0.3, 1.0, 2.1, 1.9, 1.4, 1.2, 1.1, 1.2, 1.3, 1.2, 0.9, 0.9, 1.0, 1.3,
    1.7, 1.9, 1.5, 0.9, 0.45
  };

  private static final double WEEKEND_FACTOR = 1.15;
  private static final int ONE_LEAK_IN = 50;
  private static final int ONE_OUTAGE_IN = 20;
  private static final int ONE_RETURN_IN = 100;
  private static final int LONGEST_SILENCE_DAYS = 60;
  private static final double LOST_READINGS = 0.005;

  private final SplittableRandom random;
  private final double stepHours;
  private final double usualFlow;
  private final boolean gaps;
  private final Spell leak;
  private final Spell outage;
  private final Spell silence;
  private final long leakFlow;
  private long register;
  private long reported;

  /** Some consecutive steps. */
  private record Spell(long first, long length) {
    static final Spell NEVER = new Spell(0, 0);

    boolean covers(int step) {
      return step >= first && step < first + length;
    }
  }

  Household(Fleet fleet, int meter) {
    random = fleet.random("household", meter);
    stepHours = fleet.stepMinutes() / 60.0;
    gaps = fleet.gaps();
    usualFlow = 110 * Math.exp(random.nextGaussian() * 0.5);
    register = random.nextLong(100_000, 9_000_000);
    reported = register;
    long steps = (long) (fleet.days() * 24 / stepHours);
    // By number, not by chance, so that even a small fleet has one of each.
    leak =
        meter % ONE_LEAK_IN == 6
            ? new Spell(
                random.nextLong(steps / 3 + 1), (long) (random.nextInt(80, 240) / stepHours))
            : Spell.NEVER;
    leakFlow = Math.max(1, Math.round(random.nextInt(60, 400) * stepHours));
    outage =
        gaps && meter % ONE_OUTAGE_IN == 2
            ? new Spell(
                1 + random.nextLong(steps / 2 + 1), (long) (random.nextInt(26, 60) / stepHours))
            : Spell.NEVER;
    long lastDay = steps - (long) (24 / stepHours);
    long silent =
        Math.min(
            lastDay - 1,
            (long)
                (fleet.random("silence", meter).nextInt(1, LONGEST_SILENCE_DAYS + 1)
                    * 24
                    / stepHours));
    // Two steps more, since a change of the clock can move the last day by one.
    silence =
        fleet.returning() && meter % ONE_RETURN_IN == 9
            ? new Spell(lastDay - silent, silent + 2)
            : Spell.NEVER;
  }

  /** The part of an average hour's use that falls at a local time. */
  static double rhythm(ZonedDateTime time) {
    boolean weekend = time.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    return weekend ? WEEKEND_FACTOR * RHYTHM[(time.getHour() + 23) % 24] : RHYTHM[time.getHour()];
  }

  long forecast(double rhythm) {
    return Math.round(usualFlow * rhythm * stepHours);
  }

  /** Lives through a step, and tells whether the meter's reading of it arrived. */
  boolean advance(int step, double rhythm) {
    double chanceOfUse = Math.min(0.95, 0.1 + 0.7 * rhythm);
    if (random.nextDouble() < chanceOfUse) {
      register +=
          Math.round(usualFlow * rhythm * stepHours / chanceOfUse * random.nextExponential());
    }
    register += leak.covers(step) ? leakFlow : 0;
    return !outage.covers(step)
        && !silence.covers(step)
        && !(gaps && random.nextDouble() < LOST_READINGS);
  }

  long register() {
    return register;
  }

  /** The use since the last reading that arrived. */
  long takeDifference() {
    long difference = register - reported;
    reported = register;
    return difference;
  }
}
