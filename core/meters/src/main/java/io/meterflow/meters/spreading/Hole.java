package io.meterflow.meters.spreading;

import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A step that needs an estimate, cut into its parts of local hours. */
final class Hole {
  /** The readings within this time of either end are its edges. */
  static final long EDGE = Rhythm.HOUR;

  /** How far back the last step with an amount is looked for. */
  static final int LOOK_BACK = 3;

  /** A profile that expects far less than was used says little about when the rest was. */
  private static final double MOST_TIMES_EXPECTED = 10;

  /** What was measured just before or after it. */
  record Edge(long start, long end, double amount) {
    double rate() {
      return amount / (end - start);
    }
  }

  final long start;
  final long end;

  /** The local hour of each part, and the time at which the part ends. */
  final IntArrayList hours = new IntArrayList();

  final LongArrayList ends = new LongArrayList();
  private final Steps steps;
  private final int first;
  private final int last;

  /** It takes the place of some steps, with both indexes included. */
  Hole(Steps steps, int first, int last, Span span, ZoneClock clock) {
    this.steps = steps;
    this.first = first;
    this.last = last;
    start = span.start();
    end = span.end();
    for (long time = start; time < end; time = ends.topLong()) {
      hours.add(clock.hourOf(time));
      ends.add(Math.min(end, clock.endOfHour(time)));
    }
  }

  int parts() {
    return hours.size();
  }

  long startOf(int part) {
    return part == 0 ? start : ends.getLong(part - 1);
  }

  long seconds(int part) {
    return ends.getLong(part) - startOf(part);
  }

  @Nullable Edge before() {
    long edge = steps.start(first);
    long from = edge;
    double amount = 0;
    for (int at = first - 1;
        at >= 0 && edge - from < EDGE && touches(at, steps.end(at), from);
        at--) {
      from = steps.start(at);
      amount += steps.amount(at);
    }
    return from < edge ? new Edge(from, edge, amount) : null;
  }

  @Nullable Edge after() {
    long edge = steps.end(last);
    long to = edge;
    double amount = 0;
    for (int at = last + 1;
        at < steps.size() && to - edge < EDGE && touches(at, steps.start(at), to);
        at++) {
      to = steps.end(at);
      amount += steps.amount(at);
    }
    return to > edge ? new Edge(edge, to, amount) : null;
  }

  private boolean touches(int other, long time, long edge) {
    return steps.isMeasured(other) && time == edge;
  }

  /** The use for each second in the last step before it; NaN if the meter has used nothing yet. */
  private double latestRate() {
    for (int at = first - 1; at >= Math.max(0, first - LOOK_BACK); at--) {
      if (!steps.is(at, Steps.UNKNOWN) && steps.seconds(at) > 0) {
        return steps.amount(at) / steps.seconds(at);
      }
    }
    Edge after = after();
    return after == null ? Double.NaN : after.rate();
  }

  /** What each part is expected to have used. It is empty if nothing at all tells. */
  double[] expected(double @Nullable [] rates) {
    double latest = rates == null ? latestRate() : 0;
    double[] amounts = new double[Double.isNaN(latest) ? 0 : parts()];
    Arrays.setAll(amounts, part -> (rates == null ? latest : rates[part]) * seconds(part));
    return amounts;
  }

  /** Shares a known amount out among the parts, in proportion to what is expected. */
  double[] shares(double @Nullable [] rates, double amount) {
    double[] shares = new double[parts()];
    double expected = 0;
    boolean negative = false;
    for (int part = 0; rates != null && part < shares.length; part++) {
      shares[part] = rates[part] * seconds(part);
      expected += shares[part];
      negative |= rates[part] < 0;
    }
    // A net meter's hours have both signs, so they are shifted and not scaled.
    double scale =
        negative
            ? 1
            : expected == 0 ? 0 : Math.max(0, Math.min(MOST_TIMES_EXPECTED, amount / expected));
    double rest = (amount - scale * expected) / (end - start);
    Arrays.setAll(shares, part -> scale * shares[part] + rest * seconds(part));
    return shares;
  }
}
