package io.meterflow.meters.spreading;

import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Books a meter's steps to the hours and days of one zone. */
public final class Spreading {

  private final Steps steps;
  private final Estimation estimation;
  private final ZoneClock clock;
  private final Span span;
  private final Books books;
  private @Nullable MeasuredHours measured;

  private Spreading(Steps steps, Estimation estimation, ZoneClock clock, Span span) {
    this.steps = steps;
    this.estimation = estimation;
    this.clock = clock;
    this.span = span;
    books = new Books(clock, Math.min(steps.size(), 1 << 12) + 24);
  }

  /** The totals of the buckets in a span. Those of buckets outside it may be incomplete. */
  public static HoursAndDays book(Steps steps, Estimation estimation, ZoneClock clock, Span span) {
    Spreading spreading = new Spreading(steps, estimation, clock, span);
    Span wide = span.widenedBy(Rhythm.HOUR);
    for (int step = 0; step < steps.size(); step++) {
      if (steps.overlaps(step, wide)) {
        spreading.book(step);
      }
    }
    return spreading.books.close();
  }

  /** The same for the buckets that were measured from end to end, with nothing estimated. */
  public static HoursAndDays measured(Steps steps, ZoneClock clock, Span span) {
    Books books = new Books(clock, steps.size());
    Set<Integer> partHours = new HashSet<>();
    Set<Integer> partDays = new HashSet<>();
    for (int step = 0; step < steps.size(); step++) {
      if (steps.overlaps(step, span) && !steps.is(step, Steps.ESTIMATED | Steps.UNKNOWN)) {
        bookKnown(steps, step, Measure.TOTAL, books, span);
        for (long edge : looseEnds(steps, step)) {
          if (clock.hourOf(edge - 1) == clock.hourOf(edge)) {
            partHours.add(clock.hourOf(edge));
          }
          if (clock.dayOf(edge - 1) == clock.dayOf(edge)) {
            partDays.add(clock.dayOf(edge));
          }
        }
      }
    }
    HoursAndDays all = books.close();
    return new HoursAndDays(all.hours().without(partHours), all.days().without(partDays));
  }

  /** The ends of a spread step that no other measured step joins. */
  private static long[] looseEnds(Steps steps, int step) {
    LongArrayList ends = new LongArrayList(0);
    if (!steps.is(step, Steps.STAMPED)) {
      if (step == 0 || !steps.isMeasured(step - 1) || steps.end(step - 1) != steps.start(step)) {
        ends.add(steps.start(step));
      }
      if (step + 1 == steps.size()
          || !steps.isMeasured(step + 1)
          || steps.start(step + 1) != steps.end(step)) {
        ends.add(steps.end(step));
      }
    }
    return ends.toLongArray();
  }

  private void book(int step) {
    if (steps.usesProfile(step)) {
      estimate(step);
      return;
    }
    bookKnown(steps, step, Measure.TOTAL, books, span);
    if (steps.is(step, Steps.ESTIMATED) && steps.amount(step) != 0) {
      bookKnown(steps, step, Measure.ESTIMATED, books, span);
    }
  }

  private static void bookKnown(Steps steps, int step, Measure measure, Books books, Span span) {
    boolean daily = steps.is(step, Steps.DAILY);
    if (steps.is(step, Steps.STAMPED)) {
      books.add(measure, daily, steps.stamp(step), steps.amount(step));
    } else {
      books.spread(
          measure, daily, steps.start(step), steps.end(step), steps.amount(step), span.end());
    }
  }

  private void estimate(int step) {
    long start = atMidnight(step, steps.start(step));
    long end = atMidnight(step, estimation.endOf(steps, step, clock));
    if (end <= start) {
      return;
    }
    Hole hole = new Hole(steps, step, step, new Span(start, end), clock);
    double[] rates = rates(hole, estimation.historyDays(steps, step, clock));
    boolean daily = steps.is(step, Steps.DAILY);
    if (steps.is(step, Steps.UNKNOWN)) {
      books.add(Measure.MISSING, daily, hole, hole.expected(rates), Double.NaN);
    } else {
      double[] shares = hole.shares(rates, steps.amount(step));
      books.add(Measure.TOTAL, daily, hole, shares, steps.amount(step));
      books.add(Measure.ESTIMATED, daily, hole, shares, steps.amount(step));
    }
  }

  /** Moves an edge between whole days to the midnight that it means. */
  private long atMidnight(int step, long time) {
    long midnight =
        steps.is(step, Steps.WHOLE_DAYS) ? clock.endOf(clock.dayOf(time - 2 * Rhythm.HOUR)) : time;
    return Math.abs(midnight - time) <= Rhythm.HOUR ? midnight : time;
  }

  private double @Nullable [] rates(Hole hole, int days) {
    if (days == 0) {
      return null;
    }
    measured = measured == null ? new MeasuredHours(steps, clock) : measured;
    return estimation.rates(hole, days, measured, clock);
  }
}
