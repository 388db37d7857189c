package io.meterflow.meters;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;

/** The lengths of bucket. Buckets are numbered on the local calendar, so a number needs no zone. */
public enum Granularity {
  HOUR,
  DAY,
  WEEK,
  MONTH,
  YEAR;

  public static final List<Granularity> ALL = List.of(values());

  /** The first day of the epoch is a Thursday. */
  private static final int DAYS_SINCE_MONDAY = 3;

  /** The first bucket that overlaps a day, which is counted from 1970-01-01. */
  public int firstBucketOf(int epochDay) {
    return switch (this) {
      case HOUR -> epochDay * 24;
      case DAY -> epochDay;
      case WEEK -> Math.floorDiv(epochDay + DAYS_SINCE_MONDAY, 7);
      case MONTH -> (int) LocalDate.ofEpochDay(epochDay).getLong(ChronoField.PROLEPTIC_MONTH);
      case YEAR -> LocalDate.ofEpochDay(epochDay).getYear();
    };
  }

  /** The last bucket that overlaps a day. */
  public int lastBucketOf(int epochDay) {
    return this == HOUR ? epochDay * 24 + 23 : firstBucketOf(epochDay);
  }

  /** The day on which a bucket starts. */
  public int firstDayOf(int bucket) {
    return switch (this) {
      case HOUR -> Math.floorDiv(bucket, 24);
      case DAY -> bucket;
      case WEEK -> bucket * 7 - DAYS_SINCE_MONDAY;
      case MONTH -> (int) LocalDate.of(bucket / 12, bucket % 12 + 1, 1).toEpochDay();
      case YEAR -> (int) LocalDate.of(bucket, 1, 1).toEpochDay();
    };
  }

  /** The day on which a bucket ends. */
  public int lastDayOf(int bucket) {
    return this == HOUR ? firstDayOf(bucket) : firstDayOf(bucket + 1) - 1;
  }

  /** A bucket's name. It is 00:00 for a day, even where the clock skipped that time. */
  public LocalDateTime startOf(int bucket) {
    int hour = this == HOUR ? Math.floorMod(bucket, 24) : 0;
    return LocalDate.ofEpochDay(firstDayOf(bucket)).atTime(hour, 0);
  }
}
