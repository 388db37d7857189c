package io.meterflow.meters.pass;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.ZoneClock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * How far a fleet's readings go. A meter is silent only where the others have readings, so neither
 * the clock nor a run's dates play any part.
 */
public final class Horizon {
  /** A larger fleet is judged by this many of its meters: those with the lowest digests. */
  public static final int METERS = 1000;

  /** It looks at the last so many UTC days on which any of them has a reading. */
  public static final int DAYS = 35;

  private static final long QUARTER_HOUR = 900;
  private static final long LAST_HOURS = Duration.ofHours(2).toSeconds();
  private static final long MOST_OF_A_DAY = Duration.ofHours(20).toSeconds();
  private static final long DAILY = Duration.ofHours(36).toSeconds();
  private static final long FAR = Duration.ofDays(7).toSeconds();

  /** Each meter's runs of readings, in which no two are over a day and a half apart. */
  private final List<List<Span>> meters = new ArrayList<>();

  private final List<TimeSet> times;

  /** From the times that {@link #timeOf} gives for each meter's values. */
  public Horizon(Collection<TimeSet> times) {
    this.times = List.copyOf(times);
    int[] days = utcDays(times).stream().toArray();
    long since =
        days.length == 0 ? 0 : Span.ofUtcDays(days[Math.max(0, days.length - DAYS)], 0).start();
    times.forEach(meter -> meters.add(withoutStrays(runs(meter, since))));
  }

  public static DaySet utcDays(Collection<TimeSet> times) {
    return times.stream().map(TimeSet::utcDays).reduce(new DaySet(), DaySet::addAll);
  }

  /** A register that is read at midnight belongs to the day that it closes. */
  public static long timeOf(long epochSecond, boolean register) {
    return register && epochSecond % QUARTER_HOUR == 0 ? epochSecond - 1 : epochSecond;
  }

  private static List<Span> runs(TimeSet meter, long since) {
    List<Span> runs = new ArrayList<>();
    for (Span span : meter.spans()) {
      if (span.end() > since) {
        Span last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && span.start() - last.end() < DAILY) {
          runs.set(runs.size() - 1, last.or(span));
        } else {
          runs.add(new Span(Math.max(since, span.start()), span.end()));
        }
      }
    }
    return runs;
  }

  /** A few readings long after those of a meter that is read daily may have a wrong date. */
  private static List<Span> withoutStrays(List<Span> runs) {
    List<Span> kept = new ArrayList<>();
    for (Span run : runs) {
      Span last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
      if (last == null
          || !isSteady(last)
          || run.start() - last.end() <= FAR
          || run.end() - run.start() >= MOST_OF_A_DAY) {
        kept.add(run);
      }
    }
    return kept;
  }

  private static boolean isSteady(Span run) {
    return run.end() - run.start() > 1;
  }

  /** The time of the latest reading whose date is beyond doubt. */
  public long latestReading() {
    long last =
        meters.stream()
            .flatMap(List::stream)
            .mapToLong(Span::end)
            .max()
            .orElse(Span.PLAUSIBLE.start());
    return last % QUARTER_HOUR == 0 ? last : last - 1;
  }

  /**
   * The last local day on which at least half of the active meters have a reading; {@link
   * DaySet#FIRST} if there is none. A meter is active once it has been read. Beside meters that are
   * read daily, one that is read less often is not expected on any day.
   */
  public int lastDay(ZoneId zone) {
    ZoneClock clock = new ZoneClock(zone);
    boolean anySteady = meters.stream().flatMap(List::stream).anyMatch(Horizon::isSteady);
    List<DaySet> read = new ArrayList<>();
    IntArrayList expectedFrom = new IntArrayList();
    for (List<Span> runs : meters) {
      TimeSet times = new TimeSet();
      runs.forEach(times::add);
      read.add(times.days(clock));
      expectedFrom.add(
          runs.stream()
              .filter(run -> !anySteady || isSteady(run))
              .mapToInt(run -> clock.dayOf(run.start()))
              .findFirst()
              .orElse(DaySet.LAST));
    }
    int[] days = read.stream().reduce(new DaySet(), DaySet::addAll).stream().toArray();
    for (int at = days.length - 1; at >= 0; at--) {
      int balance = 0;
      for (int meter = 0; meter < read.size(); meter++) {
        balance +=
            read.get(meter).contains(days[at]) ? 1 : expectedFrom.getInt(meter) < days[at] ? -1 : 0;
      }
      if (balance >= 0) {
        return days[at];
      }
    }
    return DaySet.FIRST;
  }

  /** The {@link #lastDay}, or its eve if most of that day's meters were not read to its end. */
  public int lastWholeDay(ZoneId zone) {
    int day = lastDay(zone);
    Span whole = Span.of(DayRange.of(day, day), zone);
    int balance = 0;
    for (TimeSet meter : times) {
      Span last =
          meter.spans().stream()
              .filter(run -> run.start() < whole.end())
              .reduce(new Span(0, 0), (earlier, later) -> later);
      if (last.end() > whole.start()) {
        // A value that has no other near it is of a meter that is read by the day.
        balance += !isSteady(last) || last.end() > whole.end() - LAST_HOURS ? 1 : -1;
      }
    }
    return balance >= 0 ? day : day - 1;
  }
}
