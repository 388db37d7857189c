package io.meterflow.meters.spreading;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.ZoneClock;
import java.util.BitSet;

/**
 * How far in time spreading and estimation look. It is asked about a part of a meter's history, and
 * a span that it returns has no end on a side where that part has too few values.
 */
public record SpreadingReach(Series series, Steps steps) {
  /** A silence ends within this time of its meter's last value. */
  public static final long LONGEST_SILENCE = StepFinder.LONGEST_ESTIMATE + 2 * Rhythm.DAY;

  /** A profile's days are local, so they can start a day earlier than in another zone. */
  private static final long ANY_ZONE = 2 * Rhythm.DAY;

  private static final long HISTORY = Estimation.HISTORY_DAYS * Rhythm.DAY + ANY_ZONE;

  /** The values that settle the steps in a span. */
  public Span ofSteps(Span span) {
    // A step's ends are good values, and its kind turns on the steps around those.
    int first = good(series.indexFrom(span.start() - Rhythm.HOUR) - 1, -1, 2);
    int last = good(series.indexFrom(span.end() + Rhythm.HOUR), 1, 2);
    long start = timeOf(first - Rhythm.STEPS_BEFORE - 1);
    Span around = new Span(start, timeOf(last + Rhythm.STEPS_AFTER + 1) + 1);
    boolean sparse = any(around, Steps.SPARSE);
    return new Span(
        sparse ? timeOf(series.indexFrom(timeOf(first - 1) - Rhythm.HISTORY) - 2) : start,
        around.end());
  }

  /** The values that settle the totals in a span. */
  public Span ofTotals(Span span, Estimation estimation, ZoneClock clock) {
    Span used = span;
    Span wide = span.widenedBy(Rhythm.HOUR);
    for (int step = 0; step < steps.size(); step++) {
      if (steps.usesProfile(step)
          && steps.overlaps(step, wide)
          && estimation.endOf(steps, step, clock) >= wide.start()) {
        int days = estimation.historyDays(steps, step, clock);
        long history = steps.start(step) - (days == 0 ? 0 : days * Rhythm.DAY + ANY_ZONE);
        used =
            used.or(
                new Span(
                    Math.min(history, steps.start(Math.max(0, step - Hole.LOOK_BACK))),
                    steps.end(step) + Hole.EDGE));
      }
    }
    return ofSteps(used);
  }

  /** The time whose steps can change with the values in a span. */
  public Span affected(Span span) {
    int first = good(series.indexFrom(span.start()) - Rhythm.STEPS_AFTER - 1, -1, 1);
    int last = good(series.indexFrom(span.end()) + Rhythm.STEPS_BEFORE + 1, 1, 1);
    // Whether a meter is read daily turns on its last weeks.
    long end = Math.max(timeOf(last), span.end() + Rhythm.HISTORY);
    return new Span(
        timeOf(first), any(new Span(span.end(), end), Steps.SPARSE) ? end : timeOf(last) + 1);
  }

  /** The time in which the gaps start whose estimates can change with the steps in a span. */
  public static Span dependents(Span span) {
    return new Span(span.start(), span.end() + HISTORY);
  }

  private boolean any(Span span, int kind) {
    for (int step = 0; step < steps.size(); step++) {
      if (steps.is(step, kind) && steps.overlaps(step, span)) {
        return true;
      }
    }
    return false;
  }

  /** The index of the so-manieth good value from an index on, which may lie outside the series. */
  private int good(int from, int direction, int count) {
    int at = from;
    for (int found = 0; at >= 0 && at < series.size(); at += direction) {
      if (!Double.isNaN(series.difference(at)) && ++found == count) {
        break;
      }
    }
    return at;
  }

  private long timeOf(int index) {
    return index < 0
        ? Span.ALWAYS.start()
        : index >= series.size() ? Span.ALWAYS.end() : series.time(index);
  }

  /** The times at which the totals of two states of a meter can differ, in any zone. */
  public static TimeSet changes(Steps before, Steps after) {
    TimeSet changed = new TimeSet();
    BitSet fresh = new BitSet();
    for (int old = 0, now = 0; old < before.size() || now < after.size(); ) {
      if (old < before.size() && now < after.size() && before.isSame(old, after, now)) {
        old++;
        now++;
      } else if (now == after.size()
          || (old < before.size() && before.start(old) <= after.start(now))) {
        changed.add(extentOf(before, old++));
      } else {
        fresh.set(now);
        changed.add(extentOf(after, now++));
      }
    }
    TimeSet all = new TimeSet().addAll(changed);
    for (int step = 0; step < after.size() && !changed.isEmpty(); step++) {
      if (after.usesProfile(step) && !fresh.get(step)) {
        long from =
            Math.min(after.start(step) - HISTORY, after.start(Math.max(0, step - Hole.LOOK_BACK)));
        if (changed.overlaps(new Span(from, after.end(step) + Hole.EDGE))) {
          all.add(extentOf(after, step));
        }
      }
    }
    return all;
  }

  private static Span extentOf(Steps steps, int step) {
    return steps.is(step, Steps.WHOLE_DAYS)
        ? steps.extent(step).widenedBy(Rhythm.HOUR)
        : steps.extent(step);
  }

  /** The local days that can have totals, given those on which any meter has a value. */
  public static DaySet daysWithTotals(DaySet read) {
    DaySet days = read.bridged((int) (StepFinder.LONGEST_SPREAD / Rhythm.DAY) + 2);
    read.forEachRange(
        (first, last) ->
            days.add(last, Math.min(read.last(), last + (int) (LONGEST_SILENCE / Rhythm.DAY))));
    return days;
  }
}
