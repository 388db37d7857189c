package io.meterflow.engine.history;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The store as of one commit. What a run wrote and never committed is in no snapshot, so a run that
 * dies changes nothing.
 */
public final class Snapshot {
  private final long[] stamps;

  /** The stamps of the commits up to that one, in order. */
  public Snapshot(long... stamps) {
    this.stamps = stamps;
  }

  public boolean sees(long stamp) {
    return Arrays.binarySearch(stamps, stamp) >= 0;
  }

  /** That of its commit; 0 for the empty store. */
  public long stamp() {
    return stamps.length == 0 ? 0 : stamps[stamps.length - 1];
  }

  public Snapshot asOf(long stamp) {
    return new Snapshot(LongStream.of(stamps).filter(each -> each <= stamp).toArray());
  }
}
