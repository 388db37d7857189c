package io.meterflow.meters.validation;

import io.meterflow.meters.Decimals;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;

/**
 * A series under validation. Its numbers are scaled, so that deliveries in different units can be
 * compared, and are signed so that a register rises.
 */
final class Values {
  static final long HOUR = 3600;
  static final long DAY = 24 * HOUR;
  static final long WEEK = 7 * DAY;

  /** A step of up to this share of its register never needs a second look. */
  private static final double SHARE_OF_LEVEL = 0.005;

  // Sizes in units of the last digit. A home's water meter counts litres, and passes 3,000 an hour.
  private static final double DRIP = 20;
  private static final double TRICKLE = 500;
  private static final double BURST_PER_HOUR = 3000;
  private static final double STATED_PER_HOUR = 20_000;

  /** In kWh, m3, therms or GJ. No home takes 3,000 of those in an hour, whatever its dial shows. */
  private static final double LARGEST_DIGIT = 0.1;

  /** Two readings may really lie this far apart, however close their stamps are. */
  private static final long CLOCK_ERROR = 300;

  private static final int MOST_BURST_HOURS = 24;
  private static final int MOST_PLACES = 6;
  private static final int[] CAPACITY_BITS = {16, 24, 32};

  /** An extra digit makes a register over this many times as large. */
  static final double EXTRA_DIGIT = 4;

  private static final double TIMES_NEIGHBOUR = 10;

  final Series series;
  final Series delivered;
  private final double sign;
  private final boolean hasMaxFlows;

  /** Scales the series in place. */
  Values(Series series) {
    this.series = series;
    boolean scaled = series.isScaled();
    sign = series.scales().get(0).factor() < 0 ? -1 : 1;
    hasMaxFlows = series.has(Series.Attribute.MAX_FLOW);
    delivered = scaled ? series.copy() : series;
    series.applyScales();
  }

  int size() {
    return series.size();
  }

  long time(int index) {
    return series.time(index);
  }

  double register(int index) {
    return sign * series.register(index);
  }

  double stated(int index) {
    return sign * series.difference(index);
  }

  void setDifference(int index, double difference) {
    series.setDifference(index, sign * difference + 0.0);
  }

  /** NaN if none was declared. */
  double capacity(int index) {
    return sign * series.scale(index).capacity();
  }

  /** The next power of ten, or the next size of a binary counter if that comes first. */
  double likelyCapacity(int from, int to) {
    double level = register(from);
    double capacity = factor(from);
    while (capacity <= level) {
      capacity *= 10;
    }
    for (int bits : CAPACITY_BITS) {
      double binary = (1L << bits) * resolution(from, to);
      capacity = binary > level ? Math.min(capacity, binary) : capacity;
    }
    return capacity;
  }

  /** The register, or else the consumption, as the file has it. */
  double asDelivered(int index) {
    return delivered.hasRegister(index) ? delivered.register(index) : delivered.difference(index);
  }

  /** What 1 in the file is worth. */
  double factor(int index) {
    return Math.abs(delivered.scale(index).factor());
  }

  /** What the last digit that a value shows is worth. */
  double resolution(int index) {
    double value = asDelivered(index);
    int places = 0;
    while (places < MOST_PLACES && !Decimals.hasPlaces(value, places)) {
      places++;
    }
    return factor(index) / Decimals.powerOfTen(places);
  }

  double resolution(int one, int other) {
    return Math.min(resolution(one), resolution(other));
  }

  /**
   * The last digit by which a rise is sized. That of a coarse dial in a known unit counts for less,
   * though never so little that a drip of its own digits would be doubted.
   */
  double digit(double resolution, int index) {
    Scale scale = delivered.scale(index);
    if (scale.unit().isEmpty()) {
      return resolution;
    }
    double largest = LARGEST_DIGIT * Math.abs(scale.multiplier() * scale.factor() / scale.worth());
    return Math.max(Math.min(resolution, largest), resolution * DRIP / TRICKLE);
  }

  /** Whether a register rises so little that no history could make it implausible. */
  boolean risesCalmly(int from, int to) {
    double rise = register(to) - register(from);
    return rise >= 0
        && (hasMaxFlow(to)
            ? canPass(rise, to, time(to) - time(from))
            : isCalm(rise, register(from), from, to));
  }

  /** Whether the meters file says how much the meter of a value can pass. That then decides. */
  boolean hasMaxFlow(int index) {
    return hasMaxFlows && series.get(Series.Attribute.MAX_FLOW, index) != 0;
  }

  boolean canPass(double amount, int index, long seconds) {
    double most =
        Double.longBitsToDouble(series.get(Series.Attribute.MAX_FLOW, index))
            * Math.max(seconds, CLOCK_ERROR)
            / HOUR;
    return amount <= most || Decimals.tidy(amount) <= Decimals.tidy(most);
  }

  /** Those that consumption with no register stands for, as far as its neighbours show. */
  private long secondsOf(int index) {
    long before = index == 0 ? 0 : time(index) - time(index - 1);
    long after = index + 1 == size() ? 0 : time(index + 1) - time(index);
    if (series.period(index) != 0) {
      return Math.abs(series.period(index));
    }
    boolean runs = series.get(Series.Attribute.RUNNING, index) != 0 || series.isBooked(index);
    return before == 0 || after == 0
        ? (before + after == 0 ? WEEK : before + after)
        : runs ? before : Math.min(before, after);
  }

  /** The same for a move in either direction. */
  boolean movesCalmly(int from, int to) {
    double level = Math.max(Math.abs(register(from)), Math.abs(register(to)));
    return isCalm(Math.abs(register(to) - register(from)), level, from, to);
  }

  private boolean isCalm(double move, double level, int from, int to) {
    return move <= SHARE_OF_LEVEL * Math.abs(level)
        || move <= calmest(Math.abs(level), resolution(from, to), to, time(to) - time(from));
  }

  /** The most that a register at some level may move in some seconds, with no questions asked. */
  double calmest(double level, double resolution, int index, long seconds) {
    double digit = digit(resolution, index);
    return seconds <= 2 * HOUR
        ? Math.max(TRICKLE * digit, Math.min(burst(digit, seconds), EXTRA_DIGIT * level))
        : Math.max(DRIP * resolution, Math.min(burst(digit, seconds), level / 2));
  }

  /** What a burst pipe would lose. */
  static double burst(double digit, long seconds) {
    return BURST_PER_HOUR * digit * hours(seconds);
  }

  private static double hours(long seconds) {
    return Math.max(1, Math.min(MOST_BURST_HOURS, (double) seconds / HOUR));
  }

  /** Whether consumption with no register is small, or like that beside it. */
  boolean isCalmConsumption(int index) {
    double amount = Math.abs(stated(index));
    if (hasMaxFlow(index)) {
      return canPass(amount, index, secondsOf(index));
    }
    int before = index > 0 && !series.hasRegister(index - 1) ? index - 1 : index;
    int after = index + 1 < size() && !series.hasRegister(index + 1) ? index + 1 : index;
    return (before < index && amount <= TIMES_NEIGHBOUR * Math.abs(stated(before)))
        || (after > index && amount <= TIMES_NEIGHBOUR * Math.abs(stated(after)))
        || amount
            <= STATED_PER_HOUR
                * digit(Math.min(resolution(index), resolution(before, after)), index)
                * hours(time(index) - time(before));
  }
}
