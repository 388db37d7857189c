package io.meterflow.pipeline;

import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.util.Optional;

/** For how many days, up to a run's last, each kind of data is kept. Empty is for ever. */
public record Retention(
    Optional<Integer> readings, Optional<Integer> landing, Optional<Integer> exports) {
  /** Validation and estimates look back about this far. */
  private static final int FEWEST_READING_DAYS = 100;

  private static final int MOST_DAYS = 36_500;

  public static Retention from(Settings settings) {
    return new Retention(
        settings.find(
            "meterflow.keep.readings-days", Parsers.wholeNumber(FEWEST_READING_DAYS, MOST_DAYS)),
        settings.find("meterflow.keep.landing-days", Parsers.wholeNumber(1, MOST_DAYS)),
        settings.find("meterflow.keep.exports-days", Parsers.wholeNumber(1, MOST_DAYS)));
  }
}
