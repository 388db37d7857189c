package io.meterflow.meters.spreading;

import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Hides stretches of a meter's measured consumption, estimates them, and adds up the errors beside
 * those of the industry's rule.
 */
public final class EstimateTrial {
  /** The lengths of the hidden stretches, in hours. */
  public static final List<Integer> HOURS = List.of(3, 24, 168);

  /** A stretch is hidden only where the meter has this much history. */
  public static final int LEAD_DAYS = 21;

  private static final int MOST_STRETCHES = 60;

  /** A stride shares no factor with the hours of a week, so that stretches start at all times. */
  private static final int STRIDE_HOURS = 29;

  /**
   * Sums over the hours of hidden stretches.
   *
   * @param own the distance of Meterflow's estimates from what was used
   * @param industry that of the industry's rule
   */
  public record Errors(long stretches, double used, double own, double industry) {
    public static final Errors NONE = new Errors(0, 0, 0, 0);

    public Errors plus(Errors other) {
      return new Errors(
          stretches + other.stretches,
          used + other.used,
          own + other.own,
          industry + other.industry);
    }
  }

  private final Steps steps;
  private final Estimation estimation;
  private final ZoneClock clock;
  private final MeasuredHours truth;

  public EstimateTrial(Steps steps, Estimation estimation, ZoneClock clock) {
    this.steps = steps;
    this.estimation = estimation;
    this.clock = clock;
    truth = new MeasuredHours(steps, clock);
  }

  /** With a register, the total of each stretch stays known. */
  public Errors run(int hours, boolean withRegister) {
    Errors errors = Errors.NONE;
    if (steps.size() == 0) {
      return errors;
    }
    long next = steps.start(0) + LEAD_DAYS * Rhythm.DAY;
    long strides = (steps.start(steps.size() - 1) - next) / (STRIDE_HOURS * Rhythm.HOUR);
    long stride =
        Rhythm.HOUR
            * LongStream.iterate(
                    STRIDE_HOURS * (strides / MOST_STRETCHES + 1), longer -> longer + 1)
                .filter(length -> length % 2 != 0 && length % 3 != 0 && length % 7 != 0)
                .findFirst()
                .orElseThrow();
    for (int from = 0; from < steps.size(); from++) {
      if (steps.start(from) >= next) {
        errors = errors.plus(hide(from, hours * Rhythm.HOUR, withRegister));
        next += stride * ((steps.start(from) - next) / stride + 1);
      }
    }
    return errors;
  }

  private Errors hide(int from, long seconds, boolean withRegister) {
    // Readings come a little early as often as a little late.
    long end = steps.start(from) + seconds - Rhythm.HOUR / 4;
    int to = from;
    double amount = 0;
    for (; to < steps.size() && steps.start(to) < end && !steps.is(to, Steps.UNKNOWN); to++) {
      amount += steps.amount(to);
    }
    if (to == steps.size()
        || steps.is(to, Steps.UNKNOWN)
        || steps.is(from, Steps.DAILY)
        || steps.start(to) - end > Rhythm.SHORT) {
      return Errors.NONE;
    }
    Hole hole = new Hole(steps, from, to - 1, new Span(steps.start(from), steps.start(to)), clock);
    double[] own = estimation.rates(hole, Estimation.HISTORY_DAYS, truth, clock);
    double[] industry =
        new LikeDays(truth, estimation.holidays(), true).rates(hole, Estimation.HISTORY_DAYS);
    if (own == null || industry == null) {
      return Errors.NONE;
    }
    return compare(
        hole,
        withRegister ? hole.shares(own, amount) : hole.expected(own),
        withRegister ? scaled(hole, hole.expected(industry), amount) : hole.expected(industry));
  }

  /** The industry scales its estimates to the register, and spreads evenly if they are all 0. */
  private static double[] scaled(Hole hole, double[] expected, double amount) {
    double sum = DoubleStream.of(expected).sum();
    return sum > 0
        ? DoubleStream.of(expected).map(part -> part * amount / sum).toArray()
        : hole.shares(null, amount);
  }

  private Errors compare(Hole hole, double[] own, double[] industry) {
    Errors errors = new Errors(1, 0, 0, 0);
    for (int part = 0; part < hole.parts(); part++) {
      if (hole.seconds(part) == Rhythm.HOUR && truth.isWhole(hole.hours.getInt(part))) {
        double used = truth.rate(hole.hours.getInt(part)) * Rhythm.HOUR;
        errors =
            errors.plus(
                new Errors(
                    0,
                    Math.abs(used),
                    Math.abs(own[part] - used),
                    Math.abs(industry[part] - used)));
      }
    }
    return errors;
  }
}
