package io.meterflow.pipeline;

import java.time.Instant;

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
    boolean done,
    String run,
    Instant started,
    Instant finished,
    long readings,
    long rows,
    int revision,
    String note) {

  /** This record after another run has changed the day's export. */
  public DayRecord republished(long newRows, int newRevision) {
    return new DayRecord(done, run, started, finished, readings, newRows, newRevision, note);
  }
}
