package io.meterflow.daiad.imports;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;

/**
 * The readings that the table by time should have on one day, beside those that it has.
 *
 * @param newestMissing when the newest of those that it lacks was written; 0 if it lacks none
 */
public record DayComparison(DayCount expected, DayCount found, long newestMissing) {
  public static final DayComparison NONE = new DayComparison(DayCount.NONE, DayCount.NONE, 0);

  /**
   * Tells a day whose raw rows have expired or been purged, wholly or in part, from one of which
   * somebody has deleted wrong readings. Only those leave the store.
   *
   * @param expiredBefore cells with an earlier timestamp are past the table's time to live
   * @param afterPurge whether the day before has lost all of its rows
   */
  boolean hasExpired(long expiredBefore, boolean afterPurge, boolean beforePurge) {
    return found.readings() == 0
        || expected.oldestCell() < expiredBefore
        // A purge seldom ends at midnight, so it takes the start or the end of the day beside it.
        || (afterPurge && found.firstTime() > expected.firstTime())
        || (beforePurge && found.lastTime() < expected.lastTime())
        // A few late readings may have arrived for a day that was purged.
        || (found.oldestCell() > newestMissing && 2 * found.readings() < expected.readings());
  }

  DayComparison plus(DayComparison other) {
    return new DayComparison(
        expected.plus(other.expected),
        found.plus(other.found),
        Math.max(newestMissing, other.newestMissing));
  }

  Packer pack(Packer out) {
    return found.pack(expected.pack(out)).count(newestMissing);
  }

  static DayComparison unpack(Unpacker in) {
    return new DayComparison(DayCount.unpack(in), DayCount.unpack(in), in.count());
  }
}
