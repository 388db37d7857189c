package io.meterflow.meters;

import java.util.stream.IntStream;

/**
 * Tells whether a part of a series is long enough for the rules of {@link MeterPass} to give,
 * within a span, what they would give on the whole series.
 *
 * <p>The rules for a fallen register look a week or three readings away, and past any run of zeros.
 * So nothing reaches across a quiet stretch: over a week and four registers, with no fall. Near a
 * fall it takes two, since the fall is judged by the week before it.
 */
public final class Reach {
  /** The days on either side that are enough for a meter that is read daily and never falls. */
  public static final int USUAL_DAYS = 8;

  private Reach() {}

  /** Whether values before those of the series could matter to the span, or be changed by it. */
  public static boolean needsEarlier(Series series, Span span) {
    int first = series.indexFrom(span.start());
    return series.anyRegister(first, series.size())
        && !isQuiet(series, first - 1, -1, span.start());
  }

  /** The same for values after those of the series. */
  public static boolean needsLater(Series series, Span span) {
    return !isQuiet(series, series.indexFrom(span.end()), 1, span.end());
  }

  /** Whether the rules work any difference in the span out. If not, it needs no other values. */
  public static boolean derivesAny(Series series, Span span) {
    for (int at = series.indexFrom(span.start()), end = series.indexFrom(span.end());
        at < end;
        at++) {
      if (series.hasRegister(at) && !series.isBooked(at)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The index from which the rules must see a series. Where it never falls, one earlier register
   * will do.
   */
  public static int firstNeeded(Series series, Span span) {
    if (falls(series)) {
      return 0;
    }
    int first = series.indexFrom(span.start()) - 1;
    while (first > 0 && !series.hasRegister(first)) {
      first--;
    }
    return Math.max(0, first);
  }

  private static boolean falls(Series series) {
    boolean oneScale = series.scales().size() == 1;
    double level = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < series.size(); at++) {
      double register = level(series, at, oneScale);
      if (register < level) {
        return true;
      }
      level = register > level ? register : level;
    }
    return false;
  }

  private static boolean isQuiet(Series series, int start, int step, long edge) {
    if (start < 0 || start == series.size()) {
      return false;
    }
    boolean oneScale = series.scales().size() == 1;
    int needed = falls(series) ? 2 : 1;
    // Zeros can be a dip only if the register comes back, which a look ahead would have found.
    boolean zerosCount =
        step < 0
            && IntStream.range(0, series.size()).noneMatch(at -> Math.abs(series.register(at)) > 0);
    int stretches = 0;
    int registers = 0;
    long since = edge;
    double level = Double.NaN;
    for (int at = start; at >= 0 && at < series.size(); at += step) {
      if (series.hasRegister(at)) {
        double register = level(series, at, oneScale);
        if (step * (register - level) < 0) {
          stretches = 0;
          registers = 0;
          since = series.time(at);
        }
        level = register;
        registers += register != 0 || zerosCount ? 1 : 0;
        if (registers > RegisterFaults.DIP_READINGS
            && Math.abs(series.time(at) - since) > RegisterFaults.WINDOW_SECONDS) {
          if (++stretches == needed) {
            return true;
          }
          registers = 0;
          since = series.time(at);
        }
      }
    }
    return false;
  }

  private static double level(Series series, int index, boolean oneScale) {
    return oneScale ? series.register(index) : series.scale(index).apply(series.register(index));
  }
}
