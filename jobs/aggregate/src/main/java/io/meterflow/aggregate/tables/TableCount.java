package io.meterflow.aggregate.tables;

/** The counters of a run on tables. */
public enum TableCount {
  READINGS,
  ROWS_WRITTEN
}
