package io.meterflow.meters;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A set of days, each counted from 1970-01-01. */
public final class DaySet {
  /** Weeks and years start before the first day that they overlap. */
  private static final int ORIGIN = (int) DayRange.ALWAYS.first().minusYears(2).toEpochDay();

  private final BitSet days = new BitSet();

  public static DaySet of(DayRange range) {
    return new DaySet().add((int) range.first().toEpochDay(), (int) range.last().toEpochDay());
  }

  public static DaySet of(List<DayRange> ranges) {
    DaySet days = new DaySet();
    ranges.forEach(range -> days.addAll(of(range)));
    return days;
  }

  public DaySet add(int day) {
    return add(day, day);
  }

  public DaySet add(int first, int last) {
    days.set(first - ORIGIN, last + 1 - ORIGIN);
    return this;
  }

  public DaySet addAll(DaySet other) {
    days.or(other.days);
    return this;
  }

  public boolean contains(int day) {
    return day >= ORIGIN && days.get(day - ORIGIN);
  }

  public boolean isEmpty() {
    return days.isEmpty();
  }

  public int size() {
    return days.cardinality();
  }

  public IntStream stream() {
    return days.stream().map(bit -> bit + ORIGIN);
  }

  public DaySet filter(IntPredicate wanted) {
    DaySet kept = new DaySet();
    stream().filter(wanted).forEach(kept::add);
    return kept;
  }

  public DaySet without(DaySet other) {
    return filter(day -> !other.contains(day));
  }

  /** All days of the buckets that these days overlap. */
  public DaySet widenedTo(Granularity granularity) {
    DaySet widened = new DaySet();
    stream()
        .forEach(
            day ->
                widened.add(
                    granularity.firstDayOf(granularity.firstBucketOf(day)),
                    granularity.firstDayOf(granularity.lastBucketOf(day) + 1) - 1));
    return widened;
  }

  /** The runs of consecutive days, in order. */
  public List<DayRange> ranges() {
    List<DayRange> ranges = new ArrayList<>();
    for (int first = days.nextSetBit(0);
        first >= 0;
        first = days.nextSetBit(days.nextClearBit(first))) {
      ranges.add(
          new DayRange(
              LocalDate.ofEpochDay((long) first + ORIGIN),
              LocalDate.ofEpochDay(days.nextClearBit(first) - 1L + ORIGIN)));
    }
    return ranges;
  }
}
