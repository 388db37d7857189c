package io.meterflow.meters;

import java.time.LocalDate;

/** Local days, with both ends included. */
public record DayRange(LocalDate first, LocalDate last) {
  /** The days on which a reading can lie. Any other date is a fault in the data. */
  public static final DayRange PLAUSIBLE =
      new DayRange(LocalDate.of(1900, 1, 1), LocalDate.of(2199, 12, 31));

  /** Holds every plausible reading, in any zone. */
  public static final DayRange ALWAYS =
      new DayRange(PLAUSIBLE.first.minusDays(2), PLAUSIBLE.last.plusDays(2));

  public DayRange {
    if (last.isBefore(first)) {
      throw new IllegalArgumentException("Invalid range: %s is before %s".formatted(last, first));
    }
  }

  /** The days are counted from 1970-01-01. */
  public static DayRange of(int first, int last) {
    return new DayRange(LocalDate.ofEpochDay(first), LocalDate.ofEpochDay(last));
  }

  public int firstBucket(Granularity granularity) {
    return granularity.firstBucketOf((int) first.toEpochDay());
  }

  public int lastBucket(Granularity granularity) {
    return granularity.lastBucketOf((int) last.toEpochDay());
  }

  public boolean contains(LocalDate day) {
    return !day.isBefore(first) && !day.isAfter(last);
  }

  @Override
  public String toString() {
    return first.equals(last) ? first.toString() : first + " to " + last;
  }

  public boolean overlaps(DayRange other) {
    return !last.isBefore(other.first) && !other.last.isBefore(first);
  }
}
