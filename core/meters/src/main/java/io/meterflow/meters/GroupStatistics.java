package io.meterflow.meters;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group's statistics over its members' totals, for each slot of one block. Members and partial
 * statistics can be added in any order and give the same result.
 */
public final class GroupStatistics {
  /** Readings and forecasts each have so many. */
  private static final int USUAL_MEASURES = 4;

  private final int rankingLength;
  private final Sums totals = new Sums(Block.SIZE);
  private final Map<Measure, Sums> measures = new EnumMap<>(Map.of(Measure.TOTAL, totals));
  private final Ranking top;
  private final Ranking bottom;

  /** The amounts of the member that is being added, by slot. */
  private final double[] amounts = new double[Block.SIZE];

  /** The estimated part of its totals. */
  private final double[] estimated = new double[Block.SIZE];

  private String largestSerial = "";
  private @Nullable GroupStatistics retracted;

  public GroupStatistics(int rankingLength) {
    this.rankingLength = rankingLength;
    top = Ranking.top(rankingLength);
    bottom = Ranking.bottom(rankingLength);
  }

  /** About how much memory one takes. */
  public static long bytes(int rankingLength) {
    return Block.SIZE * (84 + 20L * USUAL_MEASURES + 2L * rankingLength * 3 * Double.BYTES);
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
    if (serial.equals(MemberTotals.CORRECTION)) {
      member.slices().forEach(this::correct);
      return;
    }
    boolean losesTies = noteSerial(serial);
    noteEstimates(member, 1);
    for (MemberTotals.Slice slice : member.slices()) {
      Sums sums = sumsOf(slice.measure());
      int end;
      for (int start = slice.from(); start < slice.to(); start = end) {
        end = slice.endOfRun(start);
        int from = Block.slotOf(slice.totals().bucket(start));
        int to = from + end - start;
        System.arraycopy(slice.totals().totals, start, amounts, from, to - from);
        sums.add(amounts, from, to);
        if (slice.measure() == Measure.TOTAL) {
          top.offer(amounts, estimated, from, to, serial, losesTies);
          bottom.offer(amounts, estimated, from, to, serial, losesTies);
        }
      }
    }
    noteEstimates(member, 0);
  }

  private void correct(MemberTotals.Slice slice) {
    for (int index = slice.from(); index < slice.to(); index++) {
      sumsOf(slice.measure())
          .add(
              Block.slotOf(slice.totals().bucket(index)),
              new Sum(0, slice.totals().total(index), 0));
    }
  }

  private void noteEstimates(MemberTotals member, double factor) {
    for (MemberTotals.Slice slice : member.slices()) {
      for (int index = slice.from();
          slice.measure() == Measure.ESTIMATED && index < slice.to();
          index++) {
        estimated[Block.slotOf(slice.totals().bucket(index))] =
            factor * slice.totals().total(index) + 0.0;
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

  public void addRanked(Side side, int slot, double total, double estimatedPart, String serial) {
    noteSerial(serial);
    ranking(side).offerRanked(slot, total, estimatedPart, serial);
  }

  private boolean noteSerial(String serial) {
    boolean largest = serial.compareTo(largestSerial) > 0;
    if (largest) {
      largestSerial = serial;
    }
    return largest;
  }

  /** Whether any member has any measure in a slot. */
  public boolean has(int slot) {
    return hasCustomers(slot)
        || count(Measure.INFLOW, slot)
                + count(Measure.OUTFLOW, slot)
                + count(Measure.EVEN_SHARE, slot)
            > 0;
  }

  /** Whether any customer has anything of its own in a slot. */
  public boolean hasCustomers(int slot) {
    return count(slot) > 0 || count(Measure.MISSING, slot) > 0 || count(Measure.EXPORT, slot) > 0;
  }

  private int count(Measure measure, int slot) {
    Sums sums = measures.get(measure);
    return sums == null ? 0 : sums.count(slot);
  }

  /** The number of members with a total. */
  public int count(int slot) {
    return totals.count(slot);
  }

  public double sum(Measure measure, int slot) {
    Sums sums = measures.get(measure);
    return sums == null ? 0 : sums.get(slot);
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

  /** It is 0 where no member has a total, and so is {@link #max}. */
  public double min(int slot) {
    return count(slot) == 0 ? 0 : bottom.total(slot, 0);
  }

  public double max(int slot) {
    return count(slot) == 0 ? 0 : top.total(slot, 0);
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
