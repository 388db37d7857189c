package io.meterflow.aggregate.tables;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.state.PackedDays;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a run does in one zone.
 *
 * @param covered the days whose buckets it writes
 * @param reread the days whose kept totals it replaces from the raw rows
 * @param lost the days near those of which neither is left
 */
record ZonePlan(ZoneId zone, DaySet covered, DaySet reread, DaySet lost) {

  /** The days whose totals the buckets of some days need. A week can reach into another year. */
  static DaySet needed(DaySet covered) {
    return covered.widenedTo(Granularity.YEAR).addAll(covered.widenedTo(Granularity.WEEK));
  }

  Coverage coverage() {
    return Coverage.of(covered, reread, lost);
  }

  /** From the first day whose totals are needed or replaced to the last. */
  DayRange keptRange() {
    List<DayRange> ranges = needed(covered).addAll(reread).ranges();
    return new DayRange(ranges.get(0).first(), ranges.get(ranges.size() - 1).last());
  }

  Stream<Span> rawSpans() {
    return reread.ranges().stream().map(days -> Span.of(days, zone));
  }

  void pack(Packer out) {
    out.text(zone.getId());
    for (DaySet days : List.of(covered, reread, lost)) {
      PackedDays.pack(days.ranges(), out);
    }
  }

  static ZonePlan unpack(Unpacker in) {
    return new ZonePlan(ZoneId.of(in.text()), unpackDays(in), unpackDays(in), unpackDays(in));
  }

  private static DaySet unpackDays(Unpacker in) {
    return DaySet.of(PackedDays.unpack(in));
  }
}
