package io.meterflow.meters;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A set of instants, kept just finely enough to tell which days of any zone hold one of them.
 * Instants between which no day would fit are joined into a span.
 */
public final class TimeSet {
  private static final long SHORTER_THAN_ANY_DAY = Duration.ofHours(20).toSeconds();

  private final Ranges times = new Ranges(SHORTER_THAN_ANY_DAY);

  public static TimeSet of(Series series) {
    TimeSet set = new TimeSet();
    for (int index = 0; index < series.size(); index++) {
      set.add(series.time(index));
    }
    return set;
  }

  public void add(long epochSecond) {
    times.add(epochSecond, epochSecond);
  }

  public TimeSet add(Span span) {
    times.add(span.start(), Math.max(span.start(), span.end() - 1));
    return this;
  }

  public TimeSet addAll(TimeSet other) {
    times.addAll(other.times);
    return this;
  }

  public boolean isEmpty() {
    return times.size() == 0;
  }

  /** Whether it may hold the instant. */
  public boolean covers(long epochSecond) {
    return overlaps(new Span(epochSecond, epochSecond + 1));
  }

  public boolean overlaps(Span span) {
    int at = times.indexFrom(span.start());
    return at < times.size() && times.first(at) < span.end();
  }

  public List<Span> spans() {
    return IntStream.range(0, times.size())
        .mapToObj(at -> new Span(times.first(at), times.last(at) + 1))
        .toList();
  }

  /** From its first instant to its last. It must not be empty. */
  public Span extent() {
    return new Span(times.first(0), times.last(times.size() - 1) + 1);
  }

  public DaySet days(ZoneClock clock) {
    DaySet days = new DaySet();
    for (int at = 0; at < times.size(); at++) {
      clock.addDays(times.first(at), times.last(at), days);
    }
    return days;
  }

  public DaySet utcDays() {
    DaySet days = new DaySet();
    for (int at = 0; at < times.size(); at++) {
      days.add(Span.utcDayOf(times.first(at)), Span.utcDayOf(times.last(at)));
    }
    return days;
  }
}
