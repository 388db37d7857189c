package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallClock;
import io.meterflow.readings.value.WallTime;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads when a line's values were taken, and which time they stand for. */
final class LineTimes {
  /** An end that lies further before its start is on the next day. */
  private static final long MOST_CLOCK_CHANGE = 3600;

  private static final int HOUR = 3600;
  private static final int DAY = Intervals.SECONDS_PER_DAY;

  long epochSecond;
  int micros;
  WallTime wallTime = WallTime.PLAIN;

  /**
   * The seconds to the other end, which are negative if that is the start; 0 if it is not known.
   */
  long period;

  /** Whether the file gives only a length, which does not tell when a register was read. */
  boolean periodIsLength;

  private final Columns columns;
  private final Timing timing;
  private final Function<Row, WallClock> clocks;
  private final Joined stamp;
  private final StampParser stamps;
  private final @Nullable Joined bound;
  private final int lastOfBound;

  /** Whether the other end has only a time of day, and takes its date from the stamp. */
  private final boolean boundIsClock;

  private final boolean boundIsStart;
  private final int intervalField;
  private final int lengthField;
  private String lastLength = "";
  private Optional<TemporalAmount> length = Optional.empty();

  LineTimes(Layout layout, Function<Row, WallClock> clocks) {
    columns = layout.shape().columns();
    timing = layout.timing();
    this.clocks = clocks;
    stamp = new Joined(columns.of(Role.TIME), ' ');
    stamps = StampParser.of(timing.format()).with(layout.zoneNames());
    bound = columns.has(Role.BOUND) ? new Joined(columns.of(Role.BOUND), ' ') : null;
    lastOfBound = bound == null ? 0 : Collections.max(columns.of(Role.BOUND));
    boundIsClock = !Collections.disjoint(columns.of(Role.BOUND), columns.of(Role.TIME));
    TimeColumns.Side side = TimeColumns.sideOf(columns.phrases(Role.BOUND));
    boundIsStart =
        bound != null
            && (side == TimeColumns.Side.PLAIN ? timing.ends() : side == TimeColumns.Side.START);
    intervalField = columns.first(Role.INTERVAL);
    lengthField = columns.first(Role.LENGTH);
  }

  Outcome read(Row row) {
    period = 0;
    if (columns.spans()) {
      return span(row);
    }
    StampParser.Kind kind = stamp.parse(row, stamps);
    if (timing.midnightEndsDate()
        && kind == StampParser.Kind.WALL_TIME
        && stamps.seconds() % DAY == 0
        && !stamps.closesDay()) {
      stamps.set((stamps.seconds() + DAY) * 1_000_000);
    }
    long wall = stamps.seconds();
    Outcome timed = time(kind, row);
    if (timed != Outcome.READING) {
      return timed;
    }
    periodIsLength = false;
    if (intervalField >= 0) {
      return numbered(row, wall);
    }
    if (bound != null && row.size() > lastOfBound) {
      period = period(bound.parse(row, stamps), wall, boundIsClock, row);
    } else if (kind == StampParser.Kind.MONTH) {
      period = clocks.apply(row).toEpochSecond(plus(wall, Period.ofMonths(1))) - epochSecond;
      return timed;
    } else if (lengthField >= 0 && lengthField < row.size()) {
      stated(row, wall, kind);
    }
    // An end belongs to the interval that it closes.
    if (timing.ends()) {
      epochSecond--;
      wallTime = wallTime == WallTime.DATE ? WallTime.PLAIN : wallTime;
    }
    return timed;
  }

  private Outcome time(StampParser.Kind kind, Row row) {
    if (kind == StampParser.Kind.UNREADABLE) {
      return Outcome.UNREADABLE_TIME;
    }
    epochSecond = stamps.seconds();
    micros = stamps.micros();
    wallTime = WallTime.PLAIN;
    if (!Readings.isPlausible(epochSecond)) {
      return Outcome.IMPLAUSIBLE_TIME;
    }
    if (kind != StampParser.Kind.INSTANT) {
      WallClock clock = clocks.apply(row);
      epochSecond = clock.toEpochSecond(epochSecond);
      wallTime = kind == StampParser.Kind.WALL_TIME ? clock.kind() : WallTime.DATE;
    }
    return Outcome.READING;
  }

  private Outcome span(Row row) {
    String text = stamp.take(row) ? new String(stamp.chars, stamp.from, stamp.to - stamp.from) : "";
    Optional<Spans> span = Spans.of(text);
    StampParser.Kind kind = stamps.parse(span.map(Spans::start).orElse(text));
    long wall = stamps.seconds();
    Outcome timed = time(kind, row);
    if (timed == Outcome.READING && span.isPresent()) {
      boolean clock = span.get().endsInClock();
      String day = LocalDate.ofEpochDay(Math.floorDiv(wall, DAY)) + " ";
      period =
          period(stamps.parse(clock ? day + span.get().end() : span.get().end()), wall, clock, row);
    }
    return timed;
  }

  /** The seconds from a stamp to the other end, which has just been parsed. */
  private long period(StampParser.Kind kind, long stamped, boolean isClock, Row row) {
    if (kind == StampParser.Kind.UNREADABLE || !Readings.isPlausible(stamps.seconds())) {
      return 0;
    }
    if (kind == StampParser.Kind.INSTANT) {
      return stamps.seconds() - epochSecond;
    }
    long wall = stamps.seconds();
    if (isClock && (boundIsStart ? wall - stamped : stamped - wall) > MOST_CLOCK_CHANGE) {
      wall += boundIsStart ? -DAY : DAY;
    }
    WallClock clock = clocks.apply(row);
    long instant = clock.toEpochSecond(wall);
    // In the repeated hour, a wall time does not say which pass it means.
    long seconds =
        wallTime == WallTime.REPEATED || clock.kind() == WallTime.REPEATED
            ? wall - stamped
            : instant - epochSecond;
    return (seconds < 0) == boundIsStart ? seconds : 0;
  }

  /** Hours from 0 are those of the clock. Other numbers are counted from midnight. */
  private Outcome numbered(Row row, long midnight) {
    String text = row.field(intervalField);
    if (text.length() > 3 || !StringUtils.isNumeric(text) || midnight % DAY != 0) {
      return Outcome.UNREADABLE_TIME;
    }
    long seconds = 60L * timing.intervalMinutes();
    long after = (Integer.parseInt(text) - timing.firstInterval()) * seconds;
    WallClock clock = clocks.apply(row);
    long end = clock.toEpochSecond(midnight + DAY);
    boolean onClock = timing.firstInterval() == 0 && seconds == HOUR;
    epochSecond = onClock ? clock.toEpochSecond(midnight + after) : epochSecond + after;
    wallTime = onClock ? clock.kind() : WallTime.PLAIN;
    period = seconds;
    periodIsLength = onClock;
    return after < 0 || epochSecond >= end ? Outcome.WRONG_DAY_LENGTH : Outcome.READING;
  }

  private void stated(Row row, long wall, StampParser.Kind kind) {
    if (!lastLength.equals(row.field(lengthField))) {
      lastLength = row.field(lengthField);
      length = Lengths.parse(lastLength, columns.phrase(lengthField));
    }
    if (length.isEmpty()) {
      return;
    }
    periodIsLength = true;
    // 23:59 is the last minute of its interval, and not the first.
    long toHour = Math.floorMod(-wall, HOUR);
    boolean last =
        toHour > 0 && toHour <= 60 && !timing.ends() && seconds(wall, 1, kind, row) >= HOUR;
    long shift = last ? toHour : 0;
    long seconds = seconds(wall + shift, timing.ends() || last ? -1 : 1, kind, row);
    epochSecond += last ? shift + seconds : 0;
    period = last ? -seconds : seconds;
  }

  /** The seconds of the stated length, forwards or backwards from a time. */
  private long seconds(long from, int sign, StampParser.Kind kind, Row row) {
    TemporalAmount amount = length.orElseThrow();
    if (amount instanceof Duration exact) {
      return sign * Math.max(0, exact.toSeconds());
    }
    Period calendar = (Period) amount;
    if (calendar.isNegative()) {
      return 0;
    }
    if (calendar.toTotalMonths() > 1200) {
      // Such a line is rejected, and its end may lie beyond the calendar.
      return (long) sign * Integer.MAX_VALUE;
    }
    if (kind == StampParser.Kind.INSTANT && timing.zone().isEmpty()) {
      return plus(from, calendar.multipliedBy(sign)) - from;
    }
    WallClock clock = clocks.apply(row);
    long wall = kind == StampParser.Kind.INSTANT ? clock.toWallSeconds(from) : from;
    return clock.toEpochSecond(plus(wall, calendar.multipliedBy(sign))) - clock.toEpochSecond(wall);
  }

  private static long plus(long wall, Period length) {
    return LocalDateTime.ofEpochSecond(wall, 0, ZoneOffset.UTC)
        .plus(length)
        .toEpochSecond(ZoneOffset.UTC);
  }
}
