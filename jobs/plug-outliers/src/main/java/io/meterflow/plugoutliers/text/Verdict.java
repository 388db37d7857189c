package io.meterflow.plugoutliers.text;

/** What a line turned out to be. */
public enum Verdict {
  LOAD("", ""),
  /** A DEBS row of accumulated work, which has no part in the medians. */
  WORK("", ""),
  /** An empty line, a header or a title. */
  BLANK("", ""),
  TOO_FEW_FIELDS("too few fields", "All lines of a file need the same columns and separator."),
  TOO_MANY_FIELDS("too many fields", "All lines of a file need the same columns and separator."),
  NOT_A_NUMBER(
      "the %s is not a number",
      "Write plain digits, with no units or thousands separators, and times as epoch seconds."),
  NOT_WHOLE(
      "the %s is not a whole number",
      "Only loads may have decimals, and in a file with no property column only if you set"
          + " input.decimal to point or comma."),
  UNSET_CLOCK(
      "the time is before September 2001 and others are from 2008 on",
      "Set the plug's clock. Times that count from a start of their own need a run of their own."),
  OUT_OF_RANGE(
      "the %s is out of range",
      "Nothing may be negative. The id and the time have 64 bits, the property is 0 or 1, and the"
          + " rest have 32 bits.");

  private final String reason;
  private final String remedy;

  Verdict(String reason, String remedy) {
    this.reason = reason;
    this.remedy = remedy;
  }

  String reason(PlugField field) {
    return reason.replace("%s", field.label());
  }

  public String remedy() {
    return remedy;
  }
}
