package io.meterflow.readings;

import java.util.Locale;

/** What a column holds. */
public enum Role {
  SERIAL,
  TIME,
  REGISTER,
  DIFFERENCE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The setting that names the column. */
  public String setting() {
    return "input.column." + label();
  }
}
