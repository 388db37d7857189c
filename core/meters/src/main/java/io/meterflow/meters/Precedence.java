package io.meterflow.meters;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;

/**
 * Decides which of two values for the same time counts, on files and in the store. The greater one
 * wins: any value beats an estimate, then the later update, and then the later delivery.
 *
 * @param updated in epoch milliseconds
 * @param delivery the number of a file in its run, or the stamp of a commit
 */
public record Precedence(Quality quality, long updated, long delivery)
    implements Comparable<Precedence> {
  /** In a run on files, a value with no update time is later than any that has one. */
  public static final long UNDATED = Long.MAX_VALUE;

  private static final Comparator<Precedence> ORDER =
      Comparator.comparing((Precedence value) -> value.quality != Quality.ESTIMATED)
          .thenComparingLong(Precedence::updated)
          .thenComparingLong(Precedence::delivery);

  /** Values that may overlap, by index. */
  public interface Values {
    long time(int index);

    /** The seconds of its interval, or 0. */
    long length(int index);

    Precedence precedence(int index);
  }

  /** Hears of each value that does not count. */
  @FunctionalInterface
  public interface Listener {
    void replaced(int index, int winner);
  }

  @Override
  public int compareTo(Precedence other) {
    return ORDER.compare(this, other);
  }

  /**
   * Of values that overlap, keeps those of the greatest precedence. So a day that is sent again in
   * longer or shorter intervals counts once. Both lists of indexes are in time order.
   */
  public static int[] winners(Values values, int[] order, Listener listener) {
    IntArrayList kept = new IntArrayList(order.length);
    int to;
    for (int from = 0; from < order.length; from = to) {
      int winner = order[from];
      long end = end(values, winner);
      for (to = from + 1; to < order.length && values.time(order[to]) < end; to++) {
        end = Math.max(end, end(values, order[to]));
        winner = compare(values, order[to], winner) > 0 ? order[to] : winner;
      }
      for (int at = from; at < to; at++) {
        if (order[at] == winner || compare(values, order[at], winner) == 0) {
          kept.add(order[at]);
        } else {
          listener.replaced(order[at], winner);
        }
      }
    }
    return kept.toIntArray();
  }

  private static long end(Values values, int index) {
    return values.time(index) + Math.max(1, values.length(index));
  }

  public static int compare(Values values, int one, int other) {
    return values.precedence(one).compareTo(values.precedence(other));
  }
}
