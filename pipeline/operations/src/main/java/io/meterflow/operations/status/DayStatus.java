package io.meterflow.operations.status;

import io.meterflow.pipeline.DayRecord;
import io.meterflow.runtime.settings.Parsers;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;

/** A row of the status table. */
public record DayStatus(
    LocalDate day,
    State state,
    Optional<Duration> duration,
    Optional<DayRecord> record,
    String note) {
  /** Where a day is. */
  public enum State {
    /** Delivered, and no job has it. */
    STAGED,
    /** A coordinator waits for its delivery. */
    WAITING,
    /** Its delivery has not come. */
    MISSING,
    QUEUED,
    RUNNING,
    SUSPENDED,
    KILLED,
    FAILED,
    /** Its export is published, but too few meters have readings. */
    INCOMPLETE,
    DONE;

    public boolean isPublished() {
      return this == DONE || this == INCOMPLETE;
    }

    /** Whether someone should look at such a day. */
    public boolean isAlarming() {
      return this == FAILED || this == MISSING || this == INCOMPLETE || this == KILLED;
    }

    public boolean isUnderWay() {
      return this == WAITING || this == QUEUED || this == RUNNING;
    }
  }

  static DayStatus of(LocalDate day, State state, String note) {
    return new DayStatus(day, state, Optional.empty(), Optional.empty(), note);
  }

  /** One line of progress. */
  public String describe() {
    return day + " " + Parsers.spelling(state) + (note.isEmpty() ? "" : ": " + noteInOneLine());
  }

  String noteInOneLine() {
    return note.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
