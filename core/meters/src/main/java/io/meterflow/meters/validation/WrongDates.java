package io.meterflow.meters.validation;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Finds the few values of a meter that is read daily whose dates are far from all its others. */
final class WrongDates {
  /** A longer silence parts a meter's values into groups. */
  static final long FAR = Values.WEEK;

  private static final long YEAR = 365 * Values.DAY;
  private static final int FEW = 3;
  private static final int NEIGHBOURS = 8;
  private static final long DAILY = 36 * Values.HOUR;

  private WrongDates() {}

  /** Gives the index of each such value. */
  static void find(Values values, IntConsumer wrong) {
    int to;
    for (int from = 0; from < values.size(); from = to) {
      to = from + 1;
      while (to < values.size() && gap(values, to) <= FAR) {
        to++;
      }
      if (to - from < values.size() && isWrong(values, from, to)) {
        IntStream.range(from, to).forEach(wrong);
      }
    }
  }

  /** The seconds before a value. There is no end to those before the first and after the last. */
  private static long gap(Values values, int index) {
    return index == 0 || index == values.size()
        ? Long.MAX_VALUE
        : values.time(index) - values.time(index - 1);
  }

  private static boolean isWrong(Values values, int from, int to) {
    boolean few = to - from <= FEW;
    boolean yearAway = Math.min(gap(values, from), gap(values, to)) > YEAR;
    boolean misfit = isOutOfOrder(values, from) || isOutOfOrder(values, to);
    // A clock that was reset can stay wrong for days.
    boolean wrong =
        few
            ? yearAway || misfit
            : yearAway && misfit && values.time(to - 1) - values.time(from) < FAR;
    int fewer = Math.min(to - from, NEIGHBOURS - 1);
    return wrong
        && (readDaily(values, from - NEIGHBOURS, from, fewer)
            || readDaily(values, to, to + NEIGHBOURS, fewer))
        && (few || lastsLonger(values, from - 1, -1) || lastsLonger(values, to, 1));
  }

  /** Whether a register is a little below the one before it. A new meter's would be far below. */
  private static boolean isOutOfOrder(Values values, int index) {
    return index > 0
        && index < values.size()
        && values.register(index) < values.register(index - 1)
        && values.register(index) > values.register(index - 1) / 2;
  }

  /** Whether a range of indexes has more than so many values that follow each other daily. */
  private static boolean readDaily(Values values, int from, int to, int fewer) {
    return IntStream.range(Math.max(0, from) + 1, Math.min(values.size(), to))
            .filter(index -> gap(values, index) <= DAILY)
            .count()
        >= Math.min(fewer, FEW);
  }

  /** Whether the group that ends or starts at an index lasts for a week or more. */
  private static boolean lastsLonger(Values values, int edge, int step) {
    for (int at = edge; at >= 0 && at < values.size(); at += step) {
      if (at != edge && gap(values, Math.max(at, at - step)) > FAR) {
        return false;
      }
      if (Math.abs(values.time(at) - values.time(edge)) >= FAR) {
        return true;
      }
    }
    return false;
  }
}
