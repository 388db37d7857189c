package io.meterflow.ingest;

/** What ingest did with readings. */
public enum IngestCount {
  NEW,
  CHANGED,
  UNCHANGED,
  /** Stored readings whose difference the new ones changed. */
  NEIGHBOURS,
  /** Readings to write, counted once for each table. */
  WRITES
}
