package io.meterflow.readings.layout;

import io.meterflow.meters.Quality;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.Editions;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallTime;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A file with a day on each line, and a column for each interval. */
final class DayReadings extends Readings {
  private final boolean registers;
  private final Meanings meanings;
  private final int lastKey;
  private final boolean ends;
  private final Joined stamp;
  private final StampParser stamps;
  private final DayCells cells;
  private final QualityColumn qualities;
  private final long period;
  private int cell;

  DayReadings(Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    super(layout, settings, conf, start, end);
    Columns columns = layout.shape().columns();
    Intervals intervals = columns.intervals().orElseThrow();
    List<ValueColumn> values = ValueColumn.of(columns);
    registers = values.get(0).register() >= 0;
    meanings = new Meanings(layout, values, settings);
    lastKey = columns.lastKey();
    // Only bare times of day leave open which end of the interval they mark.
    boolean stamped = intervals.labels() == Intervals.Labels.STAMPS;
    ends = stamped && layout.timing().ends();
    stamp = new Joined(columns.of(Role.TIME), ' ');
    stamps = StampParser.of(layout.timing().format()).with(layout.zoneNames());
    qualities = new QualityColumn(layout);

    // A register under a bare time of day was read then, and one under an interval at its end.
    period =
        stamped && registers
            ? Editions.NONE
            : Editions.ofPeriod((ends ? -60L : 60L) * intervals.minutes());
    cells = new DayCells(columns, intervals, amounts);
  }

  @Override
  boolean nextEntry() throws IOException {
    if (cell == cells.size()) {
      if (!rows.next()) {
        return false;
      }
      cell = 0;
      cells.clear();
      outcome = parse(rows.row());
      if (outcome != Outcome.READING) {
        cells.clear();
        refuseOtherHeader(rows.row());
        outcome = outcome.isRejection() && isFiller(rows.row()) ? Outcome.BLANK : outcome;
        weight = outcome == Outcome.BLANK || rows.row().isEmptyFrom(1) ? 1 : cells.perDay();
        return true;
      }
      weight = 1;
    }
    outcome = take(cell++);
    return true;
  }

  private Outcome parse(Row row) throws IOException {
    if (row.hasUnclosedQuoteUpTo(Math.max(lastKey, cells.lastField()))) {
      return Outcome.UNCLOSED_QUOTE;
    }
    if (row.size() <= lastKey) {
      return Outcome.TOO_FEW_FIELDS;
    }
    StampParser.Kind kind = stamp.parse(row, stamps);
    if (kind == StampParser.Kind.UNREADABLE) {
      return Outcome.UNREADABLE_TIME;
    }
    if (!isPlausible(stamps.seconds())) {
      return Outcome.IMPLAUSIBLE_TIME;
    }
    long midnight =
        kind == StampParser.Kind.INSTANT
            ? clock(row).toWallSeconds(stamps.seconds())
            : stamps.seconds();
    if (midnight % Intervals.SECONDS_PER_DAY != 0) {
      return Outcome.NOT_A_DAY;
    }
    Quality quality = qualities.of(row);
    if (quality == null) {
      return Outcome.BLANK;
    }
    Outcome said = meanings.enter(row, amounts);
    if (said != Outcome.READING) {
      return said;
    }
    edition = Editions.with(period, quality);
    amounts.unitOfCell = null;
    return takeSerial(row) ? cells.fill(row, midnight, clock(row)) : Outcome.NO_SERIAL;
  }

  private Outcome take(int at) {
    long amount = cells.amount(at);
    if (amount == Amounts.ABSENT) {
      return Outcome.BLANK;
    }
    if (amount == Amounts.INVALID) {
      return registers ? Outcome.UNREADABLE_REGISTER : Outcome.UNREADABLE_DIFFERENCE;
    }
    if (cells.start(at) == DayCells.NOWHERE) {
      return Amounts.toDouble(amount) == 0 ? Outcome.BLANK : Outcome.WRONG_DAY_LENGTH;
    }
    epochSecond = cells.start(at) - (ends ? 1 : 0);
    wallTime = cells.isSkipped(at) ? WallTime.SKIPPED : WallTime.PLAIN;
    register = registers ? amount : Amounts.ABSENT;
    difference = registers ? Amounts.ABSENT : amount;
    return apply(meanings.of(0, amounts.unitOfCell), 1);
  }
}
