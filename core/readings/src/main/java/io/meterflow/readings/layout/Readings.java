package io.meterflow.readings.layout;

import io.meterflow.meters.Channel;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Serials;
import io.meterflow.readings.Count;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.Role;
import io.meterflow.readings.Tally;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.text.RowCursor;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.WallClock;
import io.meterflow.readings.value.WallTime;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.output.CsvRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a piece of a file, one at a time. An entry is a line, or one of the values of a
 * line that holds a whole day. No objects are made for a good one.
 */
public abstract sealed class Readings implements Closeable
    permits LineReadings, DayReadings, Nem12Readings {
  private static final long EARLIEST = DayRange.PLAUSIBLE.first().toEpochDay() * 86_400;
  private static final long AFTER_LATEST = (DayRange.PLAUSIBLE.last().toEpochDay() + 1) * 86_400;

  /** The header of the file that Meterflow both writes and reads. */
  private static final List<String> OWN_FORECASTS = List.of("serial", "timestamp", "forecast");

  final RowCursor rows;
  final Joined serial;
  final AmountCells amounts;

  Outcome outcome = Outcome.BLANK;

  /** How many values the entry counts as: all of its day's, if a whole day is lost with it. */
  int weight = 1;

  long epochSecond;
  int micros;
  WallTime wallTime = WallTime.PLAIN;
  long register = Amounts.ABSENT;
  long difference = Amounts.ABSENT;
  long edition = Editions.NONE;
  Meaning meaning = Meaning.PLAIN;

  /** The field of the entry's value. */
  int field;

  /** The export of a net value, which is the next entry. */
  private @Nullable Meaning exportWaits;

  private long exported;

  private final Layout layout;
  private final Configuration conf;
  private final long preambleLines;
  private final LaterHeaders laterHeaders;
  private final @Nullable WallClock clock;
  private final int zoneField;
  private final Map<String, WallClock> clocks = new HashMap<>(0);

  private @Nullable Set<List<String>> footer;

  Readings(Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    this.layout = layout;
    this.conf = conf;
    serial = new Joined(layout.shape().columns().of(Role.SERIAL), ':');
    serial.fix(layout.serial());
    clock = layout.timing().zone().map(WallClock::new).orElse(null);
    zoneField = layout.shape().columns().first(Role.ZONE);
    laterHeaders = new LaterHeaders(layout, conf);
    amounts = new AmountCells(layout, conf);
    rows = layout.shape().open(layout.file(), conf, start, end);
    preambleLines = layout.shape().skipPreamble(rows, start);
  }

  public static Readings open(
      Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    return switch (layout.shape().form()) {
      case ROW_A_READING -> new LineReadings(layout, settings, conf, start, end);
      case ROW_A_DAY -> new DayReadings(layout, settings, conf, start, end);
      case NEM12 -> new Nem12Readings(layout, settings, conf, start, end);
    };
  }

  /** Moves to the next entry below the header, if there is one. */
  public final boolean next() throws IOException {
    if (exportWaits == null) {
      return nextEntry();
    }
    meaning = exportWaits;
    difference = exported;
    exportWaits = null;
    return true;
  }

  abstract boolean nextEntry() throws IOException;

  /**
   * Gives the entry's register and difference their meaning.
   *
   * @param factor turns the difference into the unit of the register
   */
  final Outcome apply(Meanings.Use use, double factor) {
    Boolean asRegister = use.asRegister();
    if (asRegister != null) {
      long value = register == Amounts.ABSENT ? difference : register;
      register = asRegister ? value : Amounts.ABSENT;
      difference = asRegister ? Amounts.ABSENT : value;
    }
    meaning = register == Amounts.ABSENT ? use.consumption() : use.register();
    // A stated difference has been multiplied already.
    if (factor != meaning.multiplier()) {
      difference = Amounts.times(difference, factor / meaning.multiplier());
    }
    if (meaning.channel().direction() == Channel.Direction.EXPORT) {
      // Some files give export a minus.
      register = Amounts.abs(register);
      difference = Amounts.abs(difference);
    } else if (use.exported() != null
        && register == Amounts.ABSENT
        && use.outcome() == Outcome.READING) {
      exportWaits = use.exported();
      exported = Amounts.abs(Math.min(0, difference));
      difference = Math.max(0, difference);
    }
    return difference == Amounts.INVALID ? Outcome.UNREADABLE_DIFFERENCE : use.outcome();
  }

  /** For a line that gave no reading. */
  final void refuseOtherHeader(Row row) throws IOException {
    if (laterHeaders.differs(row) && !isInFooter(row.fields())) {
      throw new BadInputException(
          rows.place()
              + ": "
              + BadInputException.quote(rows.text())
              + " starts another table, with other columns or of another meter. Save each table as"
              + " a file of its own.");
    }
  }

  /** Whether a line that gave no reading never meant to. */
  final boolean isFiller(Row row) throws IOException {
    if (row.isEmptyFrom(0)) {
      return true;
    }
    List<String> fields = row.fields();
    return laterHeaders.repeats(fields) || Guesses.isTotalsLine(fields) || isInFooter(fields);
  }

  private boolean isInFooter(List<String> fields) throws IOException {
    footer = footer == null ? Survey.footer(layout.file(), layout.shape(), conf) : footer;
    return footer.contains(fields);
  }

  final boolean takeSerial(Row row) {
    boolean present = serial.take(row);
    checkSerial();
    if (!layout.constants().isEmpty()) {
      layout.constants().forEach((column, text) -> requireConstant(row, column, text));
    }
    return present;
  }

  private void requireConstant(Row row, int column, String text) {
    String found = column < row.size() ? row.field(column) : "";
    if (!found.isEmpty() && !found.equals(text)) {
      throw new BadInputException(
          rows.place()
              + ": no column is known as the serial, but "
              + BadInputException.quote(layout.shape().columns().header().get(column))
              + " changes here and may be it. Name the column with input.column.serial, or give a"
              + " file of one meter its serial with input.serial.");
    }
  }

  final void checkSerial() {
    if (serial.to - serial.from > Limits.SERIAL) {
      throw Limits.exceeded(rows.place(), "the serial", Limits.SERIAL);
    }
  }

  static boolean isPlausible(long seconds) {
    return seconds >= EARLIEST && seconds < AFTER_LATEST;
  }

  /** The clock of a row's times that have no offset. */
  final WallClock clock(Row row) {
    String zone = zoneField >= 0 && zoneField < row.size() ? row.field(zoneField) : "";
    if (!zone.isEmpty()) {
      return clocks.computeIfAbsent(
          zone,
          name ->
              new WallClock(
                  layout
                      .zoneNames()
                      .parse(name)
                      .orElseThrow(
                          () ->
                              new BadInputException(
                                  rows.place()
                                      + ": "
                                      + BadInputException.quote(name)
                                      + " is no known zone. Correct it, or set"
                                      + " input.column.zone=none."))));
    }
    if (clock == null) {
      throw new BadInputException(
          rows.place()
              + ": the time has no offset, and its zone is not known. Give it with --zone or"
              + " input.time.zone.");
    }
    return clock;
  }

  public final Outcome outcome() {
    return outcome;
  }

  /** Counts the entry as read, and as blank or rejected if it is. */
  public final void countIn(Tally tally) {
    tally.add(Count.READ, weight);
    if (outcome != Outcome.READING) {
      tally.add(outcome.isRejection() ? Count.REJECTED : Count.BLANK, weight);
      tally.add(Count.PASSED_OVER, outcome == Outcome.PASSED_OVER ? weight : 0);
    }
  }

  public final long preambleLines() {
    return preambleLines;
  }

  /** The number of the entry's line within the piece, from 1. */
  public long line() {
    return rows.line();
  }

  public final long linesRead() {
    return rows.line();
  }

  public final long charsRead() {
    return rows.charsRead();
  }

  /** The line of an entry that is rejected. */
  public String text() {
    return rows.text();
  }

  public final String serial() {
    String text = Names.composed(new String(serial.chars, serial.from, serial.to - serial.from));
    return layout.shape().columns().header().equals(OWN_FORECASTS) ? CsvRows.asGiven(text) : text;
  }

  public final boolean hasSerial(Serials known, int number) {
    return known.isAt(number, serial.chars, serial.from, serial.to);
  }

  public final long epochSecond() {
    return epochSecond;
  }

  public final int micros() {
    return micros;
  }

  public final WallTime wallTime() {
    return wallTime;
  }

  /** In the form of {@link Amounts}. */
  public final long register() {
    return register;
  }

  /** In the form of {@link Amounts}. */
  public final long difference() {
    return difference;
  }

  /** In the form of {@link Editions}. */
  public final long edition() {
    return edition;
  }

  public final Meaning meaning() {
    return meaning;
  }

  @Override
  public final void close() throws IOException {
    rows.close();
  }
}
