package io.meterflow.readings.layout;

/** What a line turned out to be: a reading, blank, or rejected for a reason. */
public enum Outcome {
  READING("", ""),
  BLANK("", ""),
  UNCLOSED_QUOTE("a quote is not closed", "Close it on the same line."),
  TOO_FEW_FIELDS("too few fields", "Give every line each of the columns."),
  TOO_MANY_FIELDS(
      "too many fields",
      "Put quotes around fields that hold the separator, such as numbers with a decimal comma."),
  NO_SERIAL("no serial", "Fill it in, or name another column with input.column.serial."),
  UNREADABLE_TIME(
      "unreadable time", "Set input.time.format, or name another column with input.column.time."),
  IMPLAUSIBLE_TIME("time outside the years 1900 to 2199", "Correct it, or set input.time.format."),
  UNREADABLE_REGISTER(
      "register is not a finite number below 1e15",
      "Set input.decimal, or name another column with input.column.register."),
  UNREADABLE_DIFFERENCE(
      "difference is not a finite number below 1e15",
      "Set input.decimal, or name another column with input.column.difference."),
  CONFLICT(
      "the file has another value for the same meter and time",
      "If the file holds several channels, join them to the serial with"
          + " input.column.serial=METER+CHANNEL."),
  INSTANT_TAKEN(
      "a clock change skipped this time, and the instant after the gap is taken",
      "If the times are not local, set input.time.zone.");

  private final String reason;
  private final String remedy;

  Outcome(String reason, String remedy) {
    this.reason = reason;
    this.remedy = remedy;
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }
}
