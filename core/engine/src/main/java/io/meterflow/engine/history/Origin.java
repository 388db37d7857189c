package io.meterflow.engine.history;

import java.time.LocalDate;
import java.util.concurrent.TimeUnit;

/**
 * Where stored values came from.
 *
 * @param time the update time of those that state none, in epoch milliseconds
 */
public record Origin(Kind kind, long time) {
  /** The store keeps it by ordinal. */
  public enum Kind {
    /** A day's landing folder. The time is the end of that day in UTC. */
    LANDING,
    /** The ingest command. */
    INGEST,
    /** DAIAD's tables. The time is that of the cells. */
    DAIAD
  }

  public static Origin landing(LocalDate day) {
    return new Origin(Kind.LANDING, TimeUnit.DAYS.toMillis(day.toEpochDay() + 1));
  }
}
