package io.meterflow.meters;

import java.util.Arrays;

/** Compensated sums, which do not depend on the order of their terms or the number of tasks. */
final class Sums {
  private final double[] sums;

  /** What rounding took from each sum. */
  private final double[] remainders;

  private final int[] counts;

  Sums(int size) {
    sums = new double[size];
    remainders = new double[size];
    counts = new int[size];
  }

  void add(int index, double amount) {
    addUncounted(index, amount);
    counts[index]++;
  }

  /** Adds each amount in a range to the sum of its own index, which the processor does in pairs. */
  void add(double[] amounts, int from, int to) {
    for (int index = from; index < to; index++) {
      addUncounted(index, amounts[index]);
    }
    for (int index = from; index < to; index++) {
      counts[index]++;
    }
  }

  void add(int index, Sum sum) {
    addUncounted(index, sum.value());
    addUncounted(index, sum.remainder());
    counts[index] += sum.count();
  }

  private void addUncounted(int index, double amount) {
    double before = sums[index];
    double after = before + amount;
    remainders[index] += roundingOf(before, amount, after);
    sums[index] = after;
  }

  private static double roundingOf(double one, double other, double sum) {
    double taken = sum - one;
    return (one - (sum - taken)) + (other - taken);
  }

  int count(int index) {
    return counts[index];
  }

  double get(int index) {
    return sums[index] + remainders[index];
  }

  Sum sum(int index) {
    return new Sum(
        counts[index], get(index), roundingOf(sums[index], remainders[index], get(index)));
  }

  void clear() {
    Arrays.fill(sums, 0);
    Arrays.fill(remainders, 0);
    Arrays.fill(counts, 0);
  }
}
