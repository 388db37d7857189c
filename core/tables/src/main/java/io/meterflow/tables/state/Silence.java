package io.meterflow.tables.state;

import java.time.Duration;

/**
 * How long a waiting run has seen the lock's cell unchanged. Time in which the run could not read
 * the cell does not count, since its holder could not renew it either.
 */
final class Silence {
  /** The most that one look adds, however long it took. */
  private static final Duration LONGEST_STEP = Duration.ofSeconds(1);

  private long renewedAt = -1;
  private long lookedAt;
  private Duration length = Duration.ZERO;
  private boolean broken;

  /** Notes the cell's timestamp, as read at a time of {@link System#nanoTime}. */
  void observe(long timestamp, long nanos) {
    if (timestamp == renewedAt) {
      length = length.plusNanos(Math.min(nanos - lookedAt, LONGEST_STEP.toNanos()));
    } else {
      broken = renewedAt >= 0;
      length = Duration.ZERO;
    }
    renewedAt = timestamp;
    lookedAt = nanos;
  }

  boolean outlasts(Duration lease) {
    return length.compareTo(lease) > 0;
  }

  /** Whether the holder has been seen to renew the cell. */
  boolean wasBroken() {
    return broken;
  }
}
