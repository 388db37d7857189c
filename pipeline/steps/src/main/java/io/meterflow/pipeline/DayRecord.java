package io.meterflow.pipeline;

import java.time.Instant;
import java.util.Optional;

/**
 * How a day's latest run ended. It outlasts Oozie's own records, which are purged.
 *
 * @param run the workflow job's id
 * @param readings the readings that were delivered for the day
 * @param rows the rows of the export's main file
 * @param revision the export's, or 0 if there is none
 * @param note for a failure, its step and cause
 */
public record DayRecord(
    Outcome outcome,
    String run,
    Instant started,
    Instant finished,
    long readings,
    long rows,
    int revision,
    String note,
    Optional<DayFigures> figures) {
  /** How a run can leave a day. */
  public enum Outcome {
    DONE,
    /** Its export is published, but too few meters have readings. */
    INCOMPLETE,
    /** Its coordinator gave up waiting for the delivery. */
    MISSING,
    FAILED
  }

  /** Whether the run published the day's export. */
  public boolean published() {
    return outcome == Outcome.DONE || outcome == Outcome.INCOMPLETE;
  }
}
