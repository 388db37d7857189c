package io.meterflow.plugoutliers.job;

import org.apache.hadoop.conf.Configuration;

/**
 * Where the hours of a run start.
 *
 * @param time the start of hour 0, in unsigned seconds
 * @param dated whether the input's times are dates, and no count from a start of their own
 */
record Origin(long time, boolean dated) {
  /** Among dates, a time before this one, in 2001, is of a clock that was never set, or is cut. */
  static final long EARLIEST_DATE = 1_000_000_000;

  private static final String TIME = "meterflow.internal.plugs.origin";
  private static final String DATED = "meterflow.internal.plugs.dated";

  static Origin of(Configuration conf) {
    return new Origin(conf.getLong(TIME, 0), conf.getBoolean(DATED, false));
  }

  void saveIn(Configuration conf) {
    conf.setLong(TIME, time);
    conf.setBoolean(DATED, dated);
  }

  /** Loads with an earlier time are rejected, since one of them would move every hour's bounds. */
  long earliestAccepted() {
    return dated ? EARLIEST_DATE : 0;
  }
}
