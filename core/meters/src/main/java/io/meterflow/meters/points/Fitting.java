package io.meterflow.meters.points;

import io.meterflow.meters.Channel;
import io.meterflow.meters.Quality;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.Unit;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a meter's values to the periods in which it stood at one point, and adds declared reads. */
public final class Fitting {
  /**
   * One channel's values at the point.
   *
   * @param outside those that lie in none of the meter's periods. Only its first point has them
   */
  public record Fitted(Series series, List<Validated.Note> outside) {}

  /** A declared read further than this from the meter's readings is of a time before the data. */
  private static final long NEAR = Duration.ofDays(35).toSeconds();

  /** A meter that is seldom read may have one two steps away, but never further than this. */
  public static final long FURTHEST_READ = Duration.ofDays(366).toSeconds();

  private final List<Installation> rows;
  private final List<Span> periods;
  private final String point;
  private final Span known;
  private final Optional<Unit> unit;

  /** The channel that opening and closing reads are of. */
  private final @Nullable Series dial;

  /**
   * @param rows all of the meter's, in time order
   * @param known the time for which the channels have all of its values
   * @param unit that of the totals
   */
  public Fitting(
      List<Series> channels,
      List<Installation> rows,
      String point,
      Span known,
      Optional<Unit> unit) {
    this.rows = rows;
    this.point = point;
    this.known = known;
    this.unit = unit;
    dial = dialOf(channels);
    periods =
        SwapTimes.periods(
            rows,
            dial != null
                ? dial
                : channels.stream()
                    .max(Comparator.comparingInt(Series::size))
                    .orElseGet(Series::new));
  }

  /** The one import register, or the one that includes all others; null if there is none. */
  public static @Nullable Series dialOf(List<Series> channels) {
    List<Series> registers = new ArrayList<>(channels.size());
    for (Series series : channels) {
      if (series.channel().direction() == Channel.Direction.IMPORT
          && series.anyRegister(0, series.size())) {
        registers.add(series);
      }
    }
    for (Series own : registers) {
      boolean includesAll = true;
      for (Series other : registers) {
        includesAll &= other.equals(own) || own.channel().includes(other.channel());
      }
      if (includesAll) {
        return own;
      }
    }
    return null;
  }

  /** The times in which the meter stood at the point. */
  public List<Span> periods() {
    return IntStream.range(0, rows.size()).filter(this::isHere).mapToObj(periods::get).toList();
  }

  /** Whether the meter has an opening or closing read at the point within a span. */
  public boolean hasReadIn(Span span) {
    return IntStream.range(0, rows.size())
        .filter(this::isHere)
        .anyMatch(
            row ->
                (rows.get(row).from().hasRead() && span.contains(periods.get(row).start()))
                    || (rows.get(row).to().hasRead() && span.contains(periods.get(row).end() - 1)));
  }

  /** The time of the meter's last closing read at the point, within the known time. */
  public long lastClosing() {
    return IntStream.range(0, rows.size())
        .filter(row -> isHere(row) && rows.get(row).to().hasRead())
        .mapToLong(row -> periods.get(row).end())
        .filter(known::contains)
        .max()
        .orElse(Long.MIN_VALUE);
  }

  private boolean isHere(int row) {
    return rows.get(row).point().equals(point);
  }

  public Fitted apply(Series delivered) {
    Fitted fitted =
        new Fitted(new Series(delivered.size() + 2).in(delivered.channel()), new ArrayList<>(0));
    int done = 0;
    for (int row = 0; row < rows.size(); row++) {
      int from = Math.max(done, delivered.indexFrom(periods.get(row).start()));
      int to = Math.max(from, delivered.indexFrom(periods.get(row).end()));
      // A register that is read as its meter is removed still counts.
      boolean closes = to < delivered.size() && delivered.time(to) == periods.get(row).end();
      to += closes && delivered.hasRegister(to) && !touchesNext(row) ? 1 : 0;
      setAside(delivered, done, from, fitted);
      if (isHere(row) && from < to) {
        add(delivered, from, to, row, fitted.series);
      }
      done = to;
    }
    setAside(delivered, done, delivered.size(), fitted);
    return fitted;
  }

  private void setAside(Series delivered, int from, int to, Fitted fitted) {
    for (int at = from; at < to && isHere(0); at++) {
      double value = delivered.hasRegister(at) ? delivered.register(at) : delivered.difference(at);
      fitted.outside.add(new Validated.Note(delivered.time(at), value, Finding.NOT_FITTED));
    }
  }

  private boolean touchesNext(int row) {
    return row >= 0 && row + 1 < rows.size() && rows.get(row).touches(rows.get(row + 1));
  }

  /** Whether the next row is of the same register, at another point or on other terms. */
  private boolean runsOn(int row) {
    return touchesNext(row) && !rows.get(row).isSwappedFor(rows.get(row + 1));
  }

  /** Whether the next row changes nothing but the flows, so that a step may lie in both. */
  private boolean goesOn(int row) {
    return runsOn(row)
        && rows.get(row).point().equals(rows.get(row + 1).point())
        && rows.get(row).dial().equals(rows.get(row + 1).dial());
  }

  private void add(Series delivered, int from, int to, int row, Series fitted) {
    Installation own = rows.get(row);
    Span period = periods.get(row);
    int start = fitted.size();
    double opening = read(delivered, own.from(), period.start(), from, to);
    double closing = read(delivered, own.to(), period.end(), to - 1, from - 1);
    if (Double.isNaN(closing) && runsOn(row) && !goesOn(row) && to < delivered.size()) {
      // A reading at the very edge closes this row, and opens the next.
      closing = delivered.time(to) == period.end() ? delivered.register(to) : Double.NaN;
    }
    // A declared read takes the place of a reading at its time.
    int first = Double.isNaN(opening) ? from : delivered.indexFrom(period.start() + 1);
    int last = Double.isNaN(closing) ? to : delivered.indexFrom(period.end() - 1);
    declare(
        opening, own.from(), period.start(), own.dial().override(delivered.scale(from)), fitted);
    fitted.addAll(delivered, first, Math.max(first, last), own.dial()::override);
    declare(
        closing, own.to(), period.end() - 1, own.dial().override(delivered.scale(to - 1)), fitted);
    if (from > 0 && !goesOn(row - 1)) {
      open(fitted, start);
    }
    long maxFlow = Double.doubleToLongBits(own.converted(own.maxFlow(), unit));
    for (int at = start; at < fitted.size() && own.maxFlow() > 0; at++) {
      fitted.set(Series.Attribute.MAX_FLOW, at, maxFlow);
    }
  }

  /**
   * The register at an edge; NaN if it is not known, or is not to be used.
   *
   * @param nearest the index of the period's value that is nearest to the edge
   * @param beyond the index just outside the period's other end
   */
  private double read(
      Series delivered, Installation.Edge edge, long time, int nearest, int beyond) {
    if (!delivered.hasRegister(nearest) || !known.contains(time)) {
      return Double.NaN;
    }

    int second = nearest + Integer.signum(beyond - nearest);
    long step =
        second == beyond
            ? FURTHEST_READ
            : Math.abs(delivered.time(second) - delivered.time(nearest));
    boolean near =
        Math.abs(time - delivered.time(nearest))
            <= Math.max(NEAR, Math.min(FURTHEST_READ, 2 * step));
    return near && delivered.equals(dial) ? edge.read() : Double.NaN;
  }

  private static void declare(
      double register, Installation.Edge edge, long time, Scale scale, Series fitted) {
    if (!Double.isNaN(register)) {
      fitted.add(time, register, Double.NaN);
      fitted.setScale(fitted.size() - 1, fitted.size(), scale);
      fitted.set(Series.Attribute.DECLARED, fitted.size() - 1, 1);
      // With only its day known, the step to it has no certain rate, and must not make a peak.
      if (edge.hasRead() && edge.precision() != Installation.Precision.TIME) {
        fitted.set(Series.Attribute.QUALITY, fitted.size() - 1, Quality.ESTIMATED.ordinal());
      }
    }
  }

  /** The difference that a new meter's first register states runs from the old meter's. */
  private static void open(Series fitted, int start) {
    int first = start;
    while (first < fitted.size() && !fitted.hasRegister(first)) {
      first++;
    }
    if (first < fitted.size()) {
      fitted.set(Series.Attribute.OPENS, first, 1);
      fitted.setDifference(first, Double.NaN);
    }
  }
}
