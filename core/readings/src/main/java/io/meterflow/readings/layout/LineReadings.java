package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallClock;
import io.meterflow.readings.value.WallTime;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A file with a reading on each line. */
final class LineReadings extends Readings {
  private final int lastNeeded;
  private final int width;
  private final int registerField;
  private final int differenceField;
  private final Joined stamp;
  private final StampParser stamps;

  LineReadings(Layout layout, InputSettings settings, Configuration conf, long start, long end) {
    super(layout, settings, conf, start, end);
    Columns columns = layout.shape().columns();
    lastNeeded = columns.lastNeeded();
    width = columns.width();
    registerField = columns.has(Role.REGISTER) ? columns.of(Role.REGISTER).get(0) : -1;
    differenceField = columns.has(Role.DIFFERENCE) ? columns.of(Role.DIFFERENCE).get(0) : -1;
    stamp = new Joined(columns.of(Role.TIME), ' ');
    stamps = StampParser.of(layout.timeFormat());
  }

  @Override
  public boolean next() throws IOException {
    if (!rows.next()) {
      return false;
    }
    Row row = rows.row();
    outcome = parse(row);
    if (outcome.isRejection() && isFiller(row)) {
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
    if (!takeSerial(row)) {
      return Outcome.NO_SERIAL;
    }
    return stamp.take(row)
        ? time(stamps.parse(stamp.chars, stamp.from, stamp.to))
        : Outcome.UNREADABLE_TIME;
  }

  private Outcome time(StampParser.Kind kind) {
    if (kind == StampParser.Kind.UNREADABLE) {
      return Outcome.UNREADABLE_TIME;
    }
    epochSecond = stamps.seconds();
    micros = stamps.micros();
    wallTime = WallTime.PLAIN;
    if (!isPlausible(epochSecond)) {
      return Outcome.IMPLAUSIBLE_TIME;
    }
    if (kind != StampParser.Kind.INSTANT) {
      WallClock clock = clock();
      epochSecond = clock.toEpochSecond(epochSecond);
      wallTime = kind == StampParser.Kind.DATE ? WallTime.PLAIN : clock.kind();
    }
    return Outcome.READING;
  }
}
