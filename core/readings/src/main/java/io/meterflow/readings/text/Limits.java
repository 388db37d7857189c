package io.meterflow.readings.text;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;

/** The sizes past which a text file is refused, in characters. */
public final class Limits {
  public static final int LINE = 100_000;

  /** As much as a spreadsheet's cell holds. */
  public static final int FIELD = 32_767;

  public static final int SERIAL = 256;

  private Limits() {}

  public static BadInputException exceeded(String place, String what, int limit) {
    return new BadInputException(
        place
            + ": "
            + what
            + " is longer than the limit of "
            + Words.number(limit)
            + " characters. Check that this is the right file, and mend or remove that line.");
  }
}
