package io.meterflow.meters;

import java.util.Arrays;

/**
 * A group's statistics over its members' totals, for each slot of one block. Members and partial
 * statistics can be added in any order and give the same result.
 */
public final class GroupStatistics {
  private final int[] counts = new int[Block.SIZE];
  private final Sums sums = new Sums(Block.SIZE);
  private final GroupErrors errors = new GroupErrors();
  private final Ranking top;
  private final Ranking bottom;
  private String largestSerial = "";

  public GroupStatistics(int rankingLength) {
    top = Ranking.top(rankingLength);
    bottom = Ranking.bottom(rankingLength);
  }

  /** About how much memory one takes. */
  public static long bytes(int rankingLength) {
    return Block.SIZE * (48 + 2L * rankingLength * (Double.BYTES + Integer.BYTES));
  }

  public void clear() {
    Arrays.fill(counts, 0);
    sums.clear();
    errors.clear();
    top.clear();
    bottom.clear();
    largestSerial = "";
  }

  /** Adds a member. It is quickest when members come in order of serial. */
  public void add(MemberTotals member) {
    String serial = member.serial();
    boolean losesTies = noteSerial(serial);
    int[] buckets = member.totals().buckets;
    double[] totals = member.totals().totals;
    for (int index = member.from(), end = member.to(); index < end; index++) {
      int slot = Block.slotOf(buckets[index]);
      double total = totals[index];
      addSum(slot, 1, total);
      top.offer(slot, total, serial, losesTies);
      bottom.offer(slot, total, serial, losesTies);
    }
  }

  /** Adds the sum of some other members, whose ranks come through {@link #addRanked}. */
  public void addSum(int slot, int count, double amount) {
    sums.add(slot, amount);
    counts[slot] += count;
  }

  public void addRanked(Side side, int slot, double total, String serial) {
    noteSerial(serial);
    ranking(side).offer(slot, total, serial, false);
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
    return counts[slot];
  }

  public double sum(int slot) {
    return sums.get(slot);
  }

  /** The part of the exact sum that {@link #sum} is too short to hold. */
  public double remainder(int slot) {
    return sums.remainder(slot);
  }

  public double average(int slot) {
    return sum(slot) / counts[slot];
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

  /** Only the statistics of forecasts have any. */
  public GroupErrors errors() {
    return errors;
  }
}
