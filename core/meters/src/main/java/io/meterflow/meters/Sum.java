package io.meterflow.meters;

/**
 * The sum of some members' totals.
 *
 * @param remainder the part of the exact sum that a double is too short to hold
 */
public record Sum(int count, double value, double remainder) {
  public static final Sum NONE = new Sum(0, 0, 0);

  public Sum plus(Sum other) {
    Sums exact = new Sums(1);
    exact.add(0, this);
    exact.add(0, other);
    return exact.sum(0);
  }

  public Sum minus(Sum other) {
    return plus(new Sum(-other.count, -other.value, -other.remainder));
  }
}
