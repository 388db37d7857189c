package io.meterflow.aggregate.tables;

/** The counters of a run on tables. */
public enum TableCount {
  /** Cells of a difference that held no finite float. */
  UNUSABLE_CELLS,
  ROWS_WRITTEN
}
