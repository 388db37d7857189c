package io.meterflow.readings;

import java.util.Locale;

/** What a column holds. */
public enum Role {
  SERIAL,
  TIME,
  REGISTER,
  DIFFERENCE,
  /** The other end of the time that a value stands for. */
  BOUND,
  QUALITY;

  /** Whether a line is no reading without it, if its file has it. */
  public boolean isNeeded() {
    return compareTo(DIFFERENCE) <= 0;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The setting that names the column. */
  public String setting() {
    return "input.column." + label();
  }
}
