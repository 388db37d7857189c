package io.meterflow.meters;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Ranges of numbers, in order and with both ends included. Those that come near are joined. */
final class Ranges {
  private final long widestJoin;
  private long[] bounds = new long[2];
  private int size;

  /** Two ranges are joined if one starts at most that far after the end of the other. */
  Ranges(long widestJoin) {
    this.widestJoin = widestJoin;
  }

  void add(long first, long last) {
    int from = size > 0 && first >= first(size - 1) ? size - 1 : indexFrom(first - widestJoin);
    from += from < size && last(from) < first - widestJoin ? 1 : 0;
    int to = from;
    while (to < size && first(to) <= last + widestJoin) {
      to++;
    }
    long start = to > from ? Math.min(first, first(from)) : first;
    long end = to > from ? Math.max(last, last(to - 1)) : last;
    if (to != from + 1) {
      bounds = LongArrays.grow(bounds, 2 * size + 2);
      System.arraycopy(bounds, 2 * to, bounds, 2 * from + 2, 2 * (size - to));
      size += from + 1 - to;
    }
    bounds[2 * from] = start;
    bounds[2 * from + 1] = end;
  }

  void addAll(Ranges other) {
    for (int at = 0; at < other.size; at++) {
      add(other.first(at), other.last(at));
    }
  }

  /** The index of the first range that ends at that number or later. */
  int indexFrom(long number) {
    int found = Arrays.binarySearch(bounds, 0, 2 * size, number);
    return (found >= 0 ? found : -found - 1) / 2;
  }

  int size() {
    return size;
  }

  long first(int index) {
    return bounds[2 * index];
  }

  long last(int index) {
    return bounds[2 * index + 1];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ranges ranges
        && Arrays.equals(bounds, 0, 2 * size, ranges.bounds, 0, 2 * ranges.size);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(Arrays.copyOf(bounds, 2 * size));
  }
}
