package io.meterflow.engine.fold;

import io.meterflow.meters.Block;
import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MemberTotals;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Side;
import io.meterflow.meters.Sum;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What crosses the shuffle to the merge: some members of a group, as they are or as their
 * statistics. A flag before either says whether they are retracted.
 */
public final class Partials {
  private Partials() {}

  /** A few members take less room than their rankings would. */
  static void packMembers(List<MemberTotals> members, Packer out) {
    out.flag(true);
    for (MemberTotals member : members) {
      out.text(member.serial()).count(member.slices().size());
      for (MemberTotals.Slice slice : member.slices()) {
        out.count(slice.measure().ordinal()).count(slice.to() - slice.from());
        int previous = 0;
        for (int index = slice.from(); index < slice.to(); index++) {
          int slot = Block.slotOf(slice.totals().bucket(index));
          out.count(slot - previous).real(slice.totals().total(index));
          previous = slot;
        }
      }
    }
  }

  static void packStatistics(GroupStatistics statistics, Packer out) {
    out.flag(false);
    // A serial is spelled out where it first appears, and numbered from then on.
    Map<String, Integer> numbers = new HashMap<>();
    for (int slot = 0; slot < Block.SIZE; slot++) {
      if (!statistics.has(slot)) {
        continue;
      }
      packSums(statistics.sums(slot), out.count(slot));
      for (Side side : Side.BOTH) {
        packRanking(statistics.ranking(side), slot, numbers, out);
      }
    }
  }

  private static void packRanking(
      Ranking ranking, int slot, Map<String, Integer> numbers, Packer out) {
    out.count(ranking.size(slot));
    for (int place = 0; place < ranking.size(slot); place++) {
      String serial = ranking.serial(slot, place);
      Integer known = numbers.putIfAbsent(serial, numbers.size());
      double estimated = ranking.estimated(slot, place);
      out.real(ranking.total(slot, place)).flag(estimated != 0);
      if (estimated != 0) {
        out.real(estimated);
      }
      out.count(known == null ? numbers.size() - 1 : known);
      if (known == null) {
        out.text(serial);
      }
    }
  }

  /** Rows of aggregates keep their sums in this form too. */
  public static Packer packSums(Map<Measure, Sum> sums, Packer out) {
    out.count(sums.size());
    sums.forEach(
        (measure, sum) ->
            out.count(measure.ordinal())
                .count(sum.count())
                .real(sum.value())
                .real(sum.remainder()));
    return out;
  }

  public static Map<Measure, Sum> unpackSums(Unpacker in) {
    Map<Measure, Sum> sums = new EnumMap<>(Measure.class);
    for (int left = in.smallCount(); left > 0; left--) {
      sums.put(Measure.ALL.get(in.smallCount()), new Sum(in.smallCount(), in.real(), in.real()));
    }
    return sums;
  }

  /** Adds a partial of either form to a block's statistics. */
  public static void mergeInto(GroupStatistics statistics, Block block, Unpacker in) {
    GroupStatistics target = in.flag() ? statistics.retracted() : statistics;
    if (in.flag()) {
      mergeMembers(target, block, in);
    } else {
      mergeStatistics(target, in);
    }
  }

  private static void mergeMembers(GroupStatistics statistics, Block block, Unpacker in) {
    while (in.hasMore()) {
      statistics.add(new MemberTotals(in.text(), block, in.list(slice -> slice(block, slice))));
    }
  }

  private static MemberTotals.Slice slice(Block block, Unpacker in) {
    Measure measure = Measure.ALL.get(in.smallCount());
    int size = in.smallCount();
    BucketTotals totals = new BucketTotals(block.granularity(), size);
    for (int index = 0, slot = 0; index < size; index++) {
      slot += in.smallCount();
      totals.add(block.bucketAt(slot), in.real());
    }
    return new MemberTotals.Slice(measure, totals, 0, size);
  }

  private static void mergeStatistics(GroupStatistics statistics, Unpacker in) {
    List<String> serials = new ArrayList<>();
    while (in.hasMore()) {
      int slot = in.smallCount();
      unpackSums(in).forEach((measure, sum) -> statistics.addSum(measure, slot, sum));
      for (Side side : Side.BOTH) {
        for (int left = in.smallCount(); left > 0; left--) {
          double total = in.real();
          double estimated = in.flag() ? in.real() : 0;
          int number = in.smallCount();
          if (number == serials.size()) {
            serials.add(in.text());
          }
          statistics.addRanked(side, slot, total, estimated, serials.get(number));
        }
      }
    }
  }
}
