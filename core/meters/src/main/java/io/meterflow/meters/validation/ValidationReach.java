package io.meterflow.meters.validation;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;

/**
 * How far in time validation looks. It is asked about a part of a meter's history, and a span that
 * it returns has no end on a side where that part has too few values.
 */
public record ValidationReach(Validated part) {
  /** More than any rule counts on one side of a value. */
  private static final int NEIGHBOURS = 12;

  /** The values that settle what becomes of those in a span. */
  public Span needed(Span span) {
    Span near = widen(span, Values.WEEK, Values.WEEK, NEIGHBOURS);
    if (!hasDoubts(near)) {
      return near;
    }
    // A doubt nearby is judged by its day's window, and the dates in that by their neighbours.
    long firstDoubt =
        part.series().time(part.doubts.nextSetBit(part.series().indexFrom(near.start())));
    Span windows =
        widen(
            new Span(firstDoubt, near.end()),
            Track.SECONDS_BEFORE + Values.DAY,
            Track.SECONDS_AFTER + Values.DAY,
            NEIGHBOURS);
    long dates = part.farApart ? 2 * WrongDates.FAR : Values.DAY;
    return widen(windows, dates, dates, NEIGHBOURS).or(widen(near, dates, dates, NEIGHBOURS));
  }

  /** The values whose fate can turn on those in a span. */
  public Span affected(Span span) {
    DaySet days = span.utcDays();
    Span whole = Span.ofUtcDays(days.first(), days.last());
    Span near = widen(whole, Track.SECONDS_AFTER, Track.SECONDS_BEFORE, NEIGHBOURS);
    return hasDoubts(near)
        ? widen(
            part.farApart ? needed(near) : near,
            Values.WEEK,
            Values.WEEK + 2 * Values.DAY,
            NEIGHBOURS)
        : whole;
  }

  private boolean hasDoubts(Span span) {
    int doubt = part.doubts.nextSetBit(part.series().indexFrom(span.start()));
    return doubt >= 0 && part.series().time(doubt) < span.end();
  }

  private Span widen(Span span, long before, long after, int count) {
    Series series = part.series();
    int first = walk(series.indexFrom(span.start()) - 1, -1, span.start() - before, count);
    int last = walk(series.indexFrom(span.end()), 1, span.end() + after, count);
    return new Span(
        first < 0 ? Span.ALWAYS.start() : series.time(first),
        last >= series.size() ? Span.ALWAYS.end() : series.time(last) + 1);
  }

  /** Passes so many good values, and goes on to one beyond a time. Returns its index. */
  private int walk(int start, int step, long time, int count) {
    Series series = part.series();
    int values = 0;
    int registers = 0;
    boolean stated = false;
    // The latest register that was passed, or else the edge at which the walk began.
    long bridgeFrom = time;
    boolean anyRegister = series.anyRegister(0, series.size());
    int at = start;
    for (; at >= 0 && at < series.size(); at += step) {
      boolean good = !part.setAside.get(at) && series.register(at) != 0;
      values += good ? 1 : 0;
      if (series.hasRegister(at)) {
        registers += good ? 1 : 0;
        bridgeFrom = series.time(at);
      }
      stated = !series.hasRegister(at);
      boolean enough =
          registers >= count
              || (values >= count
                  && (!anyRegister
                      || (stated
                          && step * (series.time(at) - bridgeFrom) > Validation.LONGEST_BRIDGE)));
      if (enough && good && step * (series.time(at) - time) > 0) {
        break;
      }
    }
    return at;
  }
}
