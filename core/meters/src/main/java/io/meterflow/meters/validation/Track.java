package io.meterflow.meters.validation;

import io.meterflow.meters.Span;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Some of a meter's values that are judged together: its registers, or its stated consumption. Each
 * has a place, counted from 0. A run of zero registers has one place.
 */
final class Track {
  // A day's values are judged by those around that day, and by no others.
  static final long SECONDS_BEFORE = 2 * Values.WEEK;
  static final int PLACES_BEFORE = 8;
  static final long SECONDS_AFTER = Values.WEEK;
  static final int PLACES_AFTER = 3;

  /**
   * The places of a UTC day, from {@code dayStart} up to {@code dayEnd}, and those around it, from
   * {@code start} up to {@code end}.
   */
  record Window(int start, int dayStart, int dayEnd, int end) {}

  final Values values;
  private final IntArrayList firsts = new IntArrayList();
  private final IntArrayList lasts = new IntArrayList();
  private final LongArrayList times = new LongArrayList();

  private Track(Values values) {
    this.values = values;
  }

  /** Of the values in a range of indexes that pass a test. */
  static Track of(Values values, int from, int to, IntPredicate wanted) {
    Track track = new Track(values);
    for (int index = from; index < to; index++) {
      if (wanted.test(index)) {
        track.add(index);
      }
    }
    return track;
  }

  private void add(int index) {
    if (values.register(index) == 0 && size() > 0 && level(size() - 1) == 0) {
      lasts.set(size() - 1, index);
    } else {
      firsts.add(index);
      lasts.add(index);
      times.add(values.time(index));
    }
  }

  int size() {
    return firsts.size();
  }

  /** The index of a place's first value in the series. */
  int first(int place) {
    return firsts.getInt(place);
  }

  int last(int place) {
    return lasts.getInt(place);
  }

  long time(int place) {
    return times.getLong(place);
  }

  double level(int place) {
    return values.register(first(place));
  }

  double rise(int from, int to) {
    return level(to) - level(from);
  }

  long seconds(int from, int to) {
    return time(to) - values.time(last(from));
  }

  /** Whether a later place is within a week or three places of an earlier one. */
  boolean isNear(int earlier, int later) {
    return later - earlier <= PLACES_AFTER || time(later) - time(earlier) <= SECONDS_AFTER;
  }

  /** The place of the value at an index of the series. */
  int placeOf(int index) {
    return placeFrom(values.time(index) + 1) - 1;
  }

  Window around(int place) {
    int day = Span.utcDayOf(time(place));
    Span span = Span.ofUtcDays(day, day);
    int dayStart = placeFrom(span.start());
    int dayEnd = placeFrom(span.end());
    return new Window(
        Math.max(0, Math.min(dayStart - PLACES_BEFORE, placeFrom(span.start() - SECONDS_BEFORE))),
        dayStart,
        dayEnd,
        Math.min(size(), Math.max(dayEnd + PLACES_AFTER, placeFrom(span.end() + SECONDS_AFTER))));
  }

  private int placeFrom(long time) {
    int found = Arrays.binarySearch(times.elements(), 0, size(), time);
    return found >= 0 ? found : -found - 1;
  }
}
