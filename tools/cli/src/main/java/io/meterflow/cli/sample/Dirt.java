package io.meterflow.cli.sample;

import java.util.SplittableRandom;

/**
 * What goes wrong between one meter and its head-end. The rates for each hour are about those of 92
 * homes in Alicante over a year (DAIAD, CC BY-SA 4.0), with misreads and swaps made more common.
 */
final class Dirt {
  private static final double SHORT_GAPS = 0.017;
  private static final double LONG_GAPS = 0.0008;
  private static final double SMALL_DIPS = 0.0003;
  private static final double MISREADS = 0.00005;
  private static final double SWAPS = 0.00001;
  private static final double NEW_MINUTES = 0.05;

  private final SplittableRandom random;
  private final double stepHours;
  private final int stepSeconds;
  private long silentUntil;
  private int delay;

  /** What the present meter's register is above that of the home's first. */
  private long offset;

  Dirt(Fleet fleet, int meter) {
    random = fleet.random("dirt", meter);
    stepHours = fleet.stepMinutes() / 60.0;
    stepSeconds = 60 * fleet.stepMinutes();
    delay = random.nextInt(stepSeconds);
  }

  private boolean happens(double ratePerHour) {
    return random.nextDouble() < ratePerHour * Math.min(1, stepHours);
  }

  boolean loses(int step) {
    if (step >= silentUntil && happens(SHORT_GAPS + LONG_GAPS)) {
      int hours =
          random.nextDouble() * (SHORT_GAPS + LONG_GAPS) < LONG_GAPS
              ? random.nextInt(20, 168)
              : random.nextInt(3, 10);
      silentUntil = step + (long) Math.ceil(hours / stepHours);
    }
    return step < silentUntil;
  }

  /** The seconds into its step at which the next reading is taken. */
  int delay() {
    delay = happens(NEW_MINUTES) ? random.nextInt(stepSeconds) : delay;
    return delay;
  }

  long shown(long register) {
    if (happens(SWAPS)) {
      offset = (random.nextBoolean() ? 0 : random.nextLong(9_000_000)) - register;
    }
    long level = register + offset;
    if (happens(MISREADS)) {
      return new long[] {0, level / 10, level * 10, random.nextLong(9_000_000)}[random.nextInt(4)];
    }
    return happens(SMALL_DIPS) ? Math.max(0, level - random.nextInt(10, 1000)) : level;
  }
}
