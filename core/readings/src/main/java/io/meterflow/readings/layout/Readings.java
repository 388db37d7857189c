package io.meterflow.readings.layout;

import io.meterflow.meters.DayRange;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.text.Rows;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallClock;
import io.meterflow.readings.value.WallTime;
import io.meterflow.runtime.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a piece of a file, one at a time, as readings. It makes no objects for a good line.
 */
public final class Readings implements Closeable {
  private static final long EARLIEST = DayRange.PLAUSIBLE.first().toEpochDay() * 86_400;
  private static final long AFTER_LATEST = (DayRange.PLAUSIBLE.last().toEpochDay() + 1) * 86_400;

  private final Layout layout;
  private final Configuration conf;
  private final Rows rows;
  private final long preambleLines;
  private final int lastNeeded;
  private final int width;
  private final int registerField;
  private final int differenceField;
  private final Joined serial;
  private final Joined stamp;
  private final StampParser stamps;
  private final @Nullable WallClock clock;
  private @Nullable DecimalMark mark;

  private Outcome outcome = Outcome.BLANK;
  private long epochSecond;
  private WallTime wallTime = WallTime.PLAIN;
  private long register;
  private long difference;

  public Readings(Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    this.layout = layout;
    this.conf = conf;
    Columns columns = layout.shape().columns();
    lastNeeded = columns.lastNeeded();
    width = columns.width();
    registerField = columns.has(Role.REGISTER) ? columns.of(Role.REGISTER).get(0) : -1;
    differenceField = columns.has(Role.DIFFERENCE) ? columns.of(Role.DIFFERENCE).get(0) : -1;
    serial = new Joined(columns.of(Role.SERIAL), ':');
    serial.fix(layout.serial());
    stamp = new Joined(columns.of(Role.TIME), ' ');
    stamps = StampParser.of(layout.timeFormat());
    clock = settings.zone().map(WallClock::new).orElse(null);
    mark = layout.decimalMark().orElse(null);
    rows = layout.shape().open(layout.file(), conf, start, end);
    preambleLines = layout.shape().skipPreamble(rows, start);
  }

  /** Moves to the next line below the header, if there is one. */
  public boolean next() throws IOException {
    if (!rows.next()) {
      return false;
    }
    Row row = rows.row();
    outcome = parse(row);
    // Files that were put end to end repeat their header.
    if (outcome != Outcome.READING
        && (row.isEmptyFrom(0) || row.fields().equals(layout.shape().columns().header()))) {
      outcome = Outcome.BLANK;
    }
    return true;
  }

  private Outcome parse(Row row) throws IOException {
    if (row.hasUnclosedQuoteUpTo(lastNeeded)) {
      return Outcome.UNCLOSED_QUOTE;
    }
    if (row.size() <= lastNeeded) {
      return Outcome.TOO_FEW_FIELDS;
    }
    if (!row.isEmptyFrom(width)) {
      return Outcome.TOO_MANY_FIELDS;
    }
    register = amount(row, registerField);
    difference = amount(row, differenceField);
    if (register == Amounts.INVALID || difference == Amounts.INVALID) {
      return register == Amounts.INVALID
          ? Outcome.UNREADABLE_REGISTER
          : Outcome.UNREADABLE_DIFFERENCE;
    }
    if (register == Amounts.ABSENT && difference == Amounts.ABSENT) {
      return Outcome.BLANK;
    }
    if (!serial.take(row)) {
      return Outcome.NO_SERIAL;
    }
    if (serial.to - serial.from > Limits.SERIAL) {
      throw Limits.exceeded(rows.place(), "the serial", Limits.SERIAL);
    }
    return stamp.take(row)
        ? time(stamps.parse(stamp.chars, stamp.from, stamp.to))
        : Outcome.UNREADABLE_TIME;
  }

  private long amount(Row row, int field) throws IOException {
    if (field < 0) {
      return Amounts.ABSENT;
    }
    long amount =
        Amounts.parse(
            row.chars(), row.start(field), row.end(field), mark == null ? DecimalMark.POINT : mark);
    return mark == null ? withoutKnownMark(row, field, amount) : amount;
  }

  /**
   * Most numbers can be read in one way only. The first that cannot sends us through the file for
   * evidence.
   */
  private long withoutKnownMark(Row row, int field, long withPoint) throws IOException {
    long withComma =
        Amounts.parse(row.chars(), row.start(field), row.end(field), DecimalMark.COMMA);
    if (withPoint == withComma || withPoint == Amounts.INVALID || withComma == Amounts.INVALID) {
      return withPoint == Amounts.INVALID ? withComma : withPoint;
    }
    List<String> alone =
        IntStream.rangeClosed(0, field).mapToObj(at -> at == field ? row.field(at) : "").toList();
    mark =
        new DecimalSpelling()
            .settle(List.of(alone), layout.file(), layout.shape(), conf)
            .orElseThrow();
    return mark == DecimalMark.POINT ? withPoint : withComma;
  }

  private Outcome time(StampParser.Kind kind) {
    if (kind == StampParser.Kind.UNREADABLE) {
      return Outcome.UNREADABLE_TIME;
    }
    epochSecond = stamps.seconds();
    wallTime = WallTime.PLAIN;
    if (epochSecond < EARLIEST || epochSecond >= AFTER_LATEST) {
      return Outcome.IMPLAUSIBLE_TIME;
    }
    if (kind != StampParser.Kind.INSTANT) {
      if (clock == null) {
        throw new BadInputException(
            rows.place()
                + ": the time has no offset, and its zone is not known. Give it with --zone or"
                + " input.time.zone.");
      }
      epochSecond = clock.toEpochSecond(epochSecond);
      wallTime = kind == StampParser.Kind.DATE ? WallTime.PLAIN : clock.kind();
    }
    return Outcome.READING;
  }

  public Outcome outcome() {
    return outcome;
  }

  public long preambleLines() {
    return preambleLines;
  }

  /** The number of the current line within the piece, from 1. */
  public long line() {
    return rows.line();
  }

  public long charsRead() {
    return rows.charsRead();
  }

  public String text() {
    return rows.text();
  }

  public String serial() {
    return new String(serial.chars, serial.from, serial.to - serial.from);
  }

  public boolean hasSerial(char[] other, int from, int to) {
    return Arrays.equals(serial.chars, serial.from, serial.to, other, from, to);
  }

  public long epochSecond() {
    return epochSecond;
  }

  public int millis() {
    return stamps.millis();
  }

  public WallTime wallTime() {
    return wallTime;
  }

  /** In the form of {@link Amounts}. */
  public long register() {
    return register;
  }

  /** In the form of {@link Amounts}. */
  public long difference() {
    return difference;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
