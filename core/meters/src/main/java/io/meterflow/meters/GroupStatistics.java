package io.meterflow.meters;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group's statistics over its members' totals, for each slot of one block. Members and partial
 * statistics can be added in any order and give the same result.
 */
public final class GroupStatistics {
  private final int rankingLength;
  private final Sums totals = new Sums(Block.SIZE);
  private final Map<Measure, Sums> measures = new EnumMap<>(Map.of(Measure.TOTAL, totals));
  private final Ranking top;
  private final Ranking bottom;
  private String largestSerial = "";
  private @Nullable GroupStatistics retracted;

  public GroupStatistics(int rankingLength) {
    this.rankingLength = rankingLength;
    top = Ranking.top(rankingLength);
    bottom = Ranking.bottom(rankingLength);
  }

  /** About how much memory one takes. */
  public static long bytes(int rankingLength) {
    return Block.SIZE
        * (60 + 20L * Measure.ALL.size() + 2L * rankingLength * (Double.BYTES + Integer.BYTES));
  }

  public void clear() {
    measures.values().forEach(Sums::clear);
    top.clear();
    bottom.clear();
    largestSerial = "";
    if (retracted != null) {
      retracted.clear();
    }
  }

  /** Adds a member. It is quickest when members come in order of serial. */
  public void add(MemberTotals member) {
    String serial = member.serial();
    boolean losesTies = noteSerial(serial);
    for (MemberTotals.Slice slice : member.slices()) {
      Sums sums = sumsOf(slice.measure());
      boolean ranked = slice.measure() == Measure.TOTAL;
      int[] buckets = slice.totals().buckets;
      double[] amounts = slice.totals().totals;
      for (int index = slice.from(), end = slice.to(); index < end; index++) {
        int slot = Block.slotOf(buckets[index]);
        double total = amounts[index];
        sums.add(slot, total);
        if (ranked) {
          top.offer(slot, total, serial, losesTies);
          bottom.offer(slot, total, serial, losesTies);
        }
      }
    }
  }

  private Sums sumsOf(Measure measure) {
    return measures.computeIfAbsent(measure, absent -> new Sums(Block.SIZE));
  }

  /** Adds the sum of some other members, whose ranks come through {@link #addRanked}. */
  public void addSum(Measure measure, int slot, Sum sum) {
    sumsOf(measure).add(slot, sum);
  }

  public void addRanked(Side side, int slot, double total, String serial) {
    noteSerial(serial);
    ranking(side).offerRanked(slot, total, serial);
  }

  private boolean noteSerial(String serial) {
    boolean largest = serial.compareTo(largestSerial) > 0;
    if (largest) {
      largestSerial = serial;
    }
    return largest;
  }

  /** The number of members with a total. A slot where it is 0 has no statistics. */
  public int count(int slot) {
    return totals.count(slot);
  }

  public double sum(int slot) {
    return totals.get(slot);
  }

  /** The sum of each measure that some member has in a slot. */
  public Map<Measure, Sum> sums(int slot) {
    Map<Measure, Sum> found = new EnumMap<>(Measure.class);
    measures.forEach(
        (measure, sums) -> {
          if (sums.count(slot) > 0) {
            found.put(measure, sums.sum(slot));
          }
        });
    return found;
  }

  public double min(int slot) {
    return bottom.total(slot, 0);
  }

  public double max(int slot) {
    return top.total(slot, 0);
  }

  public Ranking ranking(Side side) {
    return side == Side.TOP ? top : bottom;
  }

  /** The earlier totals of changed members, which are to be taken out of stored rows. */
  public GroupStatistics retracted() {
    retracted = retracted == null ? new GroupStatistics(rankingLength) : retracted;
    return retracted;
  }
}
