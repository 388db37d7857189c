package io.meterflow.meters;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set of days, each counted from 1970-01-01. Only the methods named add change it. */
public final class DaySet {
  /** Before and after any day that a reading or its buckets can have. */
  public static final int FIRST = -30_000;

  public static final int LAST = 90_000;

  private static final int NAMED_RANGES = 5;

  /** Receives a run of consecutive days, with both ends included. */
  @FunctionalInterface
  public interface RangeVisitor {
    void visit(int first, int last);
  }

  final Ranges days = new Ranges(1);

  public static DaySet of(int first, int last) {
    return new DaySet().add(first, last);
  }

  public static DaySet of(DayRange range) {
    return of((int) range.first().toEpochDay(), (int) range.last().toEpochDay());
  }

  public static DaySet always() {
    return of(FIRST, LAST);
  }

  public DaySet add(int day) {
    return add(day, day);
  }

  /** Adds nothing if the last is before the first. */
  public DaySet add(int first, int last) {
    if (first <= last) {
      days.add(first, last);
    }
    return this;
  }

  public DaySet addAll(DaySet other) {
    days.addAll(other.days);
    return this;
  }

  public boolean contains(int day) {
    return containsAll(day, day);
  }

  public boolean containsAll(int first, int last) {
    int at = days.indexFrom(first);
    return at < days.size() && days.first(at) <= first && days.last(at) >= last;
  }

  public boolean overlaps(int first, int last) {
    int at = days.indexFrom(first);
    return at < days.size() && days.first(at) <= last;
  }

  public boolean isEmpty() {
    return days.size() == 0;
  }

  public int size() {
    int size = 0;
    for (int at = 0; at < days.size(); at++) {
      size += (int) (days.last(at) - days.first(at) + 1);
    }
    return size;
  }

  /** {@link #LAST} if it is empty. */
  public int first() {
    return isEmpty() ? LAST : (int) days.first(0);
  }

  /** {@link #FIRST} if it is empty. */
  public int last() {
    return isEmpty() ? FIRST : (int) days.last(days.size() - 1);
  }

  public void forEachRange(RangeVisitor visitor) {
    for (int at = 0; at < days.size(); at++) {
      visitor.visit((int) days.first(at), (int) days.last(at));
    }
  }

  public IntStream stream() {
    return IntStream.range(0, days.size())
        .flatMap(at -> IntStream.rangeClosed((int) days.first(at), (int) days.last(at)));
  }

  public DaySet filter(IntPredicate wanted) {
    DaySet kept = new DaySet();
    stream().filter(wanted).forEach(kept::add);
    return kept;
  }

  public DaySet or(DaySet other) {
    return new DaySet().addAll(this).addAll(other);
  }

  public DaySet and(DaySet other) {
    DaySet both = new DaySet();
    Ranges others = other.days;
    forEachRange(
        (first, last) -> {
          for (int at = others.indexFrom(first);
              at < others.size() && others.first(at) <= last;
              at++) {
            both.add(
                (int) Math.max(first, others.first(at)), (int) Math.min(last, others.last(at)));
          }
        });
    return both;
  }

  public DaySet without(DaySet other) {
    DaySet rest = new DaySet();
    Ranges others = other.days;
    forEachRange(
        (first, last) -> {
          int next = first;
          for (int at = others.indexFrom(first);
              at < others.size() && others.first(at) <= last;
              at++) {
            rest.add(next, (int) others.first(at) - 1);
            next = (int) others.last(at) + 1;
          }
          rest.add(next, last);
        });
    return rest;
  }

  /** These days, and those up to some days before and after any of them. */
  public DaySet widenedBy(int margin) {
    DaySet widened = new DaySet();
    forEachRange((first, last) -> widened.add(first - margin, last + margin));
    return widened;
  }

  /** All days of the buckets that these days overlap. */
  public DaySet widenedTo(Granularity granularity) {
    DaySet widened = new DaySet();
    forEachRange(
        (first, last) ->
            widened.add(
                granularity.firstDayOf(granularity.firstBucketOf(first)),
                granularity.firstDayOf(granularity.lastBucketOf(last) + 1) - 1));
    return widened;
  }

  /** The buckets that these days overlap, in order. */
  public int[] buckets(Granularity granularity) {
    return IntStream.range(0, days.size())
        .flatMap(
            at ->
                IntStream.rangeClosed(
                    granularity.firstBucketOf((int) days.first(at)),
                    granularity.lastBucketOf((int) days.last(at))))
        .distinct()
        .toArray();
  }

  /** The runs of consecutive days, in order. */
  public List<DayRange> ranges() {
    List<DayRange> ranges = new ArrayList<>();
    forEachRange((first, last) -> ranges.add(DayRange.of(first, last)));
    return ranges;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DaySet set && days.equals(set.days);
  }

  @Override
  public int hashCode() {
    return days.hashCode();
  }

  /** Its first few ranges, for a message. */
  @Override
  public String toString() {
    String named =
        ranges().stream()
            .limit(NAMED_RANGES)
            .map(DayRange::toString)
            .collect(Collectors.joining(", "));
    return days.size() <= NAMED_RANGES
        ? named
        : named + " and " + (days.size() - NAMED_RANGES) + " more";
  }

  /** These days, and those between any two of them that are at most some days apart. */
  public DaySet bridged(int longest) {
    DaySet bridged = new DaySet();
    forEachRange(
        (first, last) ->
            bridged.add(
                !bridged.isEmpty() && first - bridged.last() <= longest ? bridged.last() : first,
                last));
    return bridged;
  }
}
