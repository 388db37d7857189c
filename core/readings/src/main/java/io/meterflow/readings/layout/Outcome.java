package io.meterflow.readings.layout;

/** What a line turned out to be: a reading, blank, or rejected for a reason. */
public enum Outcome {
  READING("", ""),
  BLANK("", ""),
  /** A reading whose time a clock change repeats, and whose pass is a guess. */
  GUESSED_PASS("", ""),
  /** A value of another quantity or supply than the run's. */
  PASSED_OVER("", ""),
  /** A total that differs from the sum of the finer values which it covers. */
  DISAGREEING_TOTAL("", ""),
  UNCLOSED_QUOTE("a quote is not closed", "Close it on the same line."),
  TOO_FEW_FIELDS("too few fields", "Give every line each of the columns."),
  TOO_MANY_FIELDS(
      "too many fields",
      "Put quotes around fields that hold the separator, such as numbers with a decimal comma."),
  NO_SERIAL("no serial", "Fill it in, or name another column with input.column.serial."),
  UNREADABLE_TIME(
      "unreadable time", "Set input.time.format, or name another column with input.column.time."),
  IMPLAUSIBLE_TIME("time outside the years 1900 to 2199", "Correct it, or set input.time.format."),
  PERIOD_TOO_LONG(
      "the period is longer than the limit of 776 days",
      "Correct it, or split the value into shorter periods. If the column is not the value's"
          + " period, set input.column.bound=none or input.column.length=none."),
  UNREADABLE_REGISTER(
      "register is not a finite number below 1e15",
      "Set input.decimal, or name another column with input.column.register."),
  UNREADABLE_DIFFERENCE(
      "difference is not a finite number below 1e15",
      "Set input.decimal, or name another column with input.column.difference."),
  UNKNOWN_UNIT(
      "the unit is not known", "If the column holds no units, set input.column.unit=none."),
  UNKNOWN_DIRECTION(
      "the direction is not known", "Spell it import or export, or set input.column.channel=none."),
  UNREADABLE_MULTIPLIER(
      "the multiplier is not a number above 0", "Correct it, or set input.column.multiplier=none."),
  RATE_WITHOUT_LENGTH(
      "a lone power or flow does not say how long it lasted",
      "Give the interval's end or length in a column."),
  CONFLICT(
      "the file has another value for the same meter and time",
      "If the file holds several channels, name their column with input.column.channel, or join it"
          + " to the serial with input.column.serial=METER+CHANNEL."),
  SAME_SECOND(
      "the meter has another value less than a second away",
      "A meter can have one reading in each second. Add up the values of each second first."),
  INSTANT_TAKEN(
      "a clock change skipped this time, and the instant after the gap is taken",
      "If the times are not local, set input.time.zone."),
  NOT_A_DAY(
      "a row of intervals does not start at midnight",
      "Give a date alone, or set input.time.zone to the zone of its offset."),
  WRONG_DAY_LENGTH(
      "the values do not fit the intervals of that day",
      "Give each interval one field. If the clocks changed that day, set input.time.zone to the"
          + " file's zone."),
  DAMAGED_RECORD("the record does not follow its format", "Ask its sender for a sound file."),
  NEM12_UNKNOWN_RECORD(
      "not a NEM12 record", "Start each line with 100, 200, 300, 400, 500 or 900."),
  NEM12_BAD_CHANNEL(
      "the 200 record lacks an NMI, a suffix or an interval length",
      "Fetch the file again, and do not save it from a spreadsheet."),
  NEM12_NO_CHANNEL(
      "no readable 200 record says whose day this is",
      "Mend the 200 record, or remove the line between the two that is no NEM12 record."),

  NEM12_WRONG_LENGTH(
      "not one value for each interval and then a quality flag",
      "Check the interval length in the 200 record above."),
  NEM12_BAD_DAY(
      "the 300 record has an unreadable date or value",
      "Give the date as yyyyMMdd, and each value as a number."),
  NEM12_BAD_QUALITY(
      "the 400 record does not give intervals of its day and their quality",
      "Check the interval length in the 200 record above."),
  NEM12_CUT_SHORT(
      "no 900 record follows, so the file may be cut short",
      "Fetch the file again, or add the line 900 if it is whole.");

  private final String reason;
  private final String remedy;

  Outcome(String reason, String remedy) {
    this.reason = reason;
    this.remedy = remedy;
  }

  public boolean isRejection() {
    return !reason.isEmpty();
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }
}
