package io.meterflow.readings.layout;

import io.meterflow.meters.Quality;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallTime;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.readings.vocabulary.Word;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A file with one time on each line, and a value in each of its value columns. */
final class LineReadings extends Readings {
  private final int lastNeeded;
  private final int width;
  private final ValueColumn[] columns;
  private final Meanings meanings;

  private final LineTimes times;
  private final QualityColumn qualities;
  private final int previousField;
  private final int updatedField;
  private final StampParser updates;
  private final boolean hasMeterColumns;

  // Of each column: whether its differences run from the previous reading, and the line's values.
  private final boolean[] running;
  private final long[] registers;
  private final long[] differences;
  private final @Nullable StatedUnit[] units;

  private Quality quality = Quality.ACTUAL;
  private long updated;
  private int column;

  LineReadings(Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    super(layout, settings, conf, start, end);
    Columns all = layout.shape().columns();
    lastNeeded = all.lastNeeded();
    width = all.width();
    List<ValueColumn> values = ValueColumn.of(all);
    columns = values.toArray(ValueColumn[]::new);
    meanings = new Meanings(layout, values, settings);
    times = new LineTimes(layout, this::clock);
    qualities = new QualityColumn(layout);
    previousField =
        values.size() == 1 && columns[0].difference() < 0 ? all.first(Role.PREVIOUS) : -1;
    updatedField = all.first(Role.UPDATED);
    updates = StampParser.of(layout.timing().format());
    hasMeterColumns = all.has(Role.METERS);
    running = new boolean[columns.length];
    for (int at = 0; at < columns.length; at++) {
      // DAIAD's layouts have no header, and their differences run too.
      running[at] =
          all.header().isEmpty()
              ? !settings.columns().containsKey(Role.DIFFERENCE) && !hasMeterColumns
              : all.phrase(columns[at].difference()).has(Word.DIFFERENCE);
    }
    registers = new long[columns.length];
    differences = new long[columns.length];
    units = new StatedUnit[columns.length];
    column = columns.length;
  }

  @Override
  boolean nextEntry() throws IOException {
    if (column == columns.length) {
      if (!rows.next()) {
        return false;
      }
      outcome = rows.isDamaged() ? Outcome.DAMAGED_RECORD : parse(rows.row());
      if (outcome != Outcome.READING) {
        if (!rows.isDamaged()) {
          refuseOtherHeader(rows.row());
        }
        boolean filler = outcome.isRejection() && !rows.isDamaged() && isFiller(rows.row());
        outcome = filler ? Outcome.BLANK : outcome;
        weight = filler || rows.row().isEmptyFrom(1) ? 1 : columns.length;
        return true;
      }
      weight = 1;
      column = 0;
    }
    outcome = take(column++);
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
    Quality stated = qualities.of(row);
    if (stated == null) {
      return Outcome.BLANK;
    }
    quality = stated;
    Outcome kind = meanings.enter(row, amounts);
    Outcome best = kind == Outcome.PASSED_OVER ? kind : readValues(row);
    if (best != Outcome.READING || kind != Outcome.READING) {
      return best == Outcome.READING ? kind : best;
    }
    if (!hasMeterColumns && !takeSerial(row)) {
      return Outcome.NO_SERIAL;
    }
    updated = updatedField < 0 ? Editions.UPDATE_UNKNOWN : updated(row);
    Outcome timed = times.read(row);
    if (!Editions.canHold(times.period)) {
      return Outcome.PERIOD_TOO_LONG;
    }
    // A file with a column for every interval of the longest day leaves the spare ones 0.
    return timed == Outcome.WRONG_DAY_LENGTH
            && LongStream.of(differences).allMatch(DayCells::isPlaceholder)
            && LongStream.of(registers).allMatch(DayCells::isPlaceholder)
        ? Outcome.BLANK
        : timed;
  }

  /** Returns what the best of them is. */
  private Outcome readValues(Row row) throws IOException {
    Outcome best = Outcome.BLANK;
    for (int at = 0; at < columns.length; at++) {
      amounts.unitOfCell = null;
      differences[at] = amounts.read(row, columns[at].difference());
      registers[at] = amounts.read(row, columns[at].register());
      units[at] = amounts.unitOfCell;
      Outcome own = judge(at);
      best = best == Outcome.READING || own == Outcome.BLANK ? best : own;
    }
    return best;
  }

  private Outcome judge(int at) {
    if (registers[at] == Amounts.INVALID || differences[at] == Amounts.INVALID) {
      return registers[at] == Amounts.INVALID
          ? Outcome.UNREADABLE_REGISTER
          : Outcome.UNREADABLE_DIFFERENCE;
    }
    return registers[at] == Amounts.ABSENT && differences[at] == Amounts.ABSENT
        ? Outcome.BLANK
        : Outcome.READING;
  }

  /** Only the order of update times matters, so their zone does not. */
  private long updated(Row row) {
    boolean known =
        updatedField < row.size()
            && updates.parse(row.field(updatedField)) != StampParser.Kind.UNREADABLE;
    return known ? Math.max(0, updates.seconds()) : Editions.UPDATE_UNKNOWN;
  }

  private Outcome take(int at) throws IOException {
    Outcome own = judge(at);
    if (own != Outcome.READING) {
      return own;
    }
    field = columns[at].field();
    if (hasMeterColumns) {
      serial.fix(columns[at].meter());
      checkSerial();
    }
    epochSecond = times.epochSecond;
    micros = times.micros;
    wallTime = times.wallTime;
    register = registers[at];
    difference = differences[at];
    Outcome meant = apply(meanings.of(at, units[at]), columns[at].differenceFactor());
    boolean counts = register != Amounts.ABSENT;
    if (counts && previousField >= 0 && previousField < rows.row().size()) {
      difference = Amounts.rise(amounts.read(rows.row(), previousField), register);
    }
    long period = counts && times.periodIsLength ? 0 : times.period;
    boolean runs = running[at] && !counts;
    if (wallTime == WallTime.DATE && (counts || runs || period != 0)) {
      wallTime = WallTime.PLAIN;
    }
    edition =
        Editions.with(
            period != 0 ? Editions.ofPeriod(period) : runs ? Editions.RUNNING : Editions.NONE,
            quality);
    edition = updated == Editions.UPDATE_UNKNOWN ? edition : Editions.updatedAt(edition, updated);
    return meant;
  }
}
