package io.meterflow.meters.spreading;

import io.meterflow.meters.Series;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** How often a meter is read, around each of its values. Values are named by their index. */
final class Rhythm {
  static final long HOUR = 3600;
  static final long DAY = 24 * HOUR;
  static final long DAY_AND_A_HALF = 36 * HOUR;

  /** A step this long is that of a meter which is read once a day, a little early. */
  static final long ABOUT_A_DAY = 20 * HOUR;

  /** A step this short is ordinary for any meter. */
  static final long SHORT = 2 * HOUR;

  static final int STEPS_BEFORE = 7;
  static final int STEPS_AFTER = 3;
  static final long HISTORY = 56 * DAY;

  private final Series series;

  /** How many of the steps up to each value are about a day or longer. Empty if none is. */
  private int[] longSteps = {};

  private final long[] nearby = new long[STEPS_BEFORE + 1 + STEPS_AFTER];
  private long lastUsual;

  Rhythm(Series series) {
    this.series = series;
    for (int index = 1, count = 0; index < series.size(); index++) {
      count += step(index) >= ABOUT_A_DAY ? 1 : 0;
      if (count > 0) {
        longSteps = IntArrays.ensureCapacity(longSteps, series.size());
        longSteps[index] = count;
      }
    }
  }

  private long step(int index) {
    return series.time(index) - series.time(index - 1);
  }

  private int first(int index) {
    return Math.max(1, index - STEPS_BEFORE);
  }

  private int end(int index) {
    return Math.min(series.size(), index + STEPS_AFTER + 1);
  }

  /** The median of the steps around a value; 0 if it is the only one. */
  long usual(int index) {
    int count = end(index) - first(index);
    if (count > 0 && !mostAre(index, lastUsual, 0)) {
      for (int at = 0; at < count; at++) {
        nearby[at] = step(first(index) + at);
      }
      Arrays.sort(nearby, 0, count);
      lastUsual = nearby[(count - 1) / 2];
    }
    return lastUsual;
  }

  /** Whether most steps around a value are within a tenth of some length, as months are. */
  boolean isRegular(int index, long usual) {
    return usual > 0 && (mostAre(index, usual, usual / 10) || end(index) - first(index) <= 2);
  }

  private boolean mostAre(int index, long length, long tolerance) {
    int count = 0;
    for (int at = first(index), end = end(index); at < end; at++) {
      count += Math.abs(step(at) - length) <= tolerance ? 1 : -1;
    }
    return count > 0;
  }

  /** The longest step to a value that is no gap. */
  long ordinary(int index, int kind) {
    return kind == Steps.SPARSE ? SHORT : Math.max(SHORT, usual(index) * 3 / 2);
  }

  /**
   * Whether the meter is read once a day or less often, as kinds of step. An hourly meter that gets
   * through only now and then for a while is sparse, and still has hours.
   */
  int kind(int index) {
    if (longSteps.length == 0 || !mostAreLong(first(index), end(index))) {
      return 0;
    }
    int since =
        Math.min(first(index), series.indexFrom(series.time(Math.max(0, index - 1)) - HISTORY));
    return mostAreLong(Math.max(1, since), end(index)) ? Steps.SPARSE | Steps.DAILY : Steps.SPARSE;
  }

  private boolean mostAreLong(int first, int end) {
    return 2 * (longSteps[end - 1] - longSteps[first - 1]) > end - first;
  }
}
