package io.meterflow.readings.value;

import io.meterflow.meters.Quality;

/**
 * What a file says of a value beside its time and amount, held in a long: when it was last updated,
 * its quality, and which time it stands for.
 */
public final class Editions {
  /** That of a reading whose file says none of that. */
  public static final long NONE = 0;

  public static final long UPDATE_UNKNOWN = 0;

  // From the lowest bit: the quality, the kind of extent, its signed seconds, and the update time.
  private static final int QUALITY_MASK = 3;
  private static final int EXTENT_MASK = 3 << 2;
  private static final int LENGTH = 1 << 2;
  private static final int PERIOD = 2 << 2;
  private static final int SECONDS_SHIFT = 4;
  private static final int SECONDS_BITS = 27;
  private static final int UPDATE_SHIFT = SECONDS_SHIFT + SECONDS_BITS;

  /** That of a difference which runs from the previous reading. */
  public static final long RUNNING = 3 << 2;

  private Editions() {}

  /** For an interval that takes the place of the older ones which it overlaps. */
  public static long of(long updated, int minutes) {
    return (Math.min(updated, -1L >>> UPDATE_SHIFT) << UPDATE_SHIFT)
        | ((60L * minutes) << SECONDS_SHIFT)
        | LENGTH;
  }

  /** Whether a period is short enough to be held: up to 776 days. */
  public static boolean canHold(long seconds) {
    return Math.abs(seconds) < 1L << (SECONDS_BITS - 1);
  }

  /** For a value with a start and an end. A period that cannot be held is left out. */
  public static long ofPeriod(long seconds) {
    return canHold(seconds)
        ? ((seconds & ((1L << SECONDS_BITS) - 1)) << SECONDS_SHIFT) | PERIOD
        : NONE;
  }

  public static long updatedAt(long edition, long epochSecond) {
    return (edition & ((1L << UPDATE_SHIFT) - 1))
        | (Math.min(epochSecond, -1L >>> UPDATE_SHIFT) << UPDATE_SHIFT);
  }

  /** The same with another period. */
  public static long withPeriod(long edition, long seconds) {
    return updatedAt(with(ofPeriod(seconds), quality(edition)), updated(edition));
  }

  public static long with(long edition, Quality quality) {
    return (edition & ~QUALITY_MASK) | quality.ordinal();
  }

  public static Quality quality(long edition) {
    return Quality.ALL.get((int) (edition & QUALITY_MASK));
  }

  public static long updated(long edition) {
    return edition >>> UPDATE_SHIFT;
  }

  public static long lengthSeconds(long edition) {
    return seconds(edition, LENGTH);
  }

  public static long periodSeconds(long edition) {
    return seconds(edition, PERIOD);
  }

  private static long seconds(long edition, int extent) {
    return (edition & EXTENT_MASK) == extent
        ? (edition << (Long.SIZE - UPDATE_SHIFT)) >> (Long.SIZE - SECONDS_BITS)
        : 0;
  }

  public static boolean isRunning(long edition) {
    return (edition & EXTENT_MASK) == RUNNING;
  }
}
