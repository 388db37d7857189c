package io.meterflow.meters;

import java.util.Arrays;

/** Compensated sums, which do not depend on the order of their terms or the number of tasks. */
final class Sums {
  /** Each sum, and after it what rounding took from it. */
  private final double[] parts;

  private final int[] counts;

  Sums(int size) {
    parts = new double[2 * size];
    counts = new int[size];
  }

  void add(int index, double amount) {
    double before = parts[2 * index];
    double after = before + amount;
    double taken = after - before;
    parts[2 * index + 1] += (before - (after - taken)) + (amount - taken);
    parts[2 * index] = after;
    counts[index]++;
  }

  /** Adds each of a member's totals to its slot. */
  void add(MemberTotals.Slice slice) {
    int[] buckets = slice.totals().buckets;
    double[] amounts = slice.totals().totals;
    for (int at = slice.from(), end = slice.to(); at < end; at++) {
      add(Block.slotOf(buckets[at]), amounts[at]);
    }
  }

  void add(int index, Sum sum) {
    add(index, sum.value());
    add(index, sum.remainder());
    counts[index] += sum.count() - 2;
  }

  int count(int index) {
    return counts[index];
  }

  double get(int index) {
    return parts[2 * index] + parts[2 * index + 1];
  }

  Sum sum(int index) {
    double value = get(index);
    double taken = value - parts[2 * index];
    double remainder = (parts[2 * index] - (value - taken)) + (parts[2 * index + 1] - taken);
    return new Sum(counts[index], value, remainder);
  }

  void clear() {
    Arrays.fill(parts, 0);
    Arrays.fill(counts, 0);
  }
}
