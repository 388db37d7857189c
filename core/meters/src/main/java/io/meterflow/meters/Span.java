package io.meterflow.meters;

import java.time.ZoneId;
import java.time.ZoneOffset;

/** The epoch seconds from one up to, but without, another. */
public record Span(long start, long end) {
  public static final Span PLAUSIBLE = of(DayRange.PLAUSIBLE, ZoneOffset.UTC);

  /** The least span that holds every instant of some local days. */
  public static Span of(DayRange days, ZoneId zone) {
    return new Span(
        days.first().atStartOfDay(zone).toEpochSecond(),
        days.last().plusDays(1).atStartOfDay(zone).withLaterOffsetAtOverlap().toEpochSecond());
  }

  public boolean contains(long epochSecond) {
    return epochSecond >= start && epochSecond < end;
  }
}
