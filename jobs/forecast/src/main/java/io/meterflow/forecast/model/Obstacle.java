package io.meterflow.forecast.model;

import java.util.Optional;

/** Why a supply point gets no forecast. */
public enum Obstacle {
  REMOVED("no meter is fitted on these days"),
  SILENT("no consumption was read in the last 35 days"),
  SHORT("its readings cover less than half a day");

  private static final int SILENT_DAYS = 35;
  private static final int FEWEST_HOURS = 12;

  private final String reason;

  Obstacle(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  /** What keeps a history from giving a forecast, if anything does. */
  public static Optional<Obstacle> in(Hours history) {
    if (history.countInLast(SILENT_DAYS) == 0) {
      return Optional.of(SILENT);
    }
    return history.countInLast(history.days) < FEWEST_HOURS ? Optional.of(SHORT) : Optional.empty();
  }
}
