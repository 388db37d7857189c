package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Reach;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import it.unimi.dsi.fastutil.ints.Int2LongAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongSortedMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The stored days of a supply point's meters, and passes over as many of them as a result needs.
 */
public final class PointHistory {
  private static final int VALUES_PER_PIECE = 1_000_000;

  /** The same days of each meter, and the pass over them. */
  record Reading(List<MeterHistory.Window> windows, MeterPass pass) {}

  private final String point;
  private final Installations installations;
  private final Map<String, MeterHistory> meters = new LinkedHashMap<>(2);

  /** The function gives the history of each of the point's serials. */
  public PointHistory(
      String point, Installations installations, Function<String, MeterHistory> histories) {
    this.point = point;
    this.installations = installations;
    installations.serialsAt(point).forEach(serial -> meters.put(serial, histories.apply(serial)));
  }

  /** A meter on its own, with no regard to a meters file. */
  public static PointHistory of(MeterHistory meter) {
    return new PointHistory("", Installations.NONE, serial -> meter);
  }

  /** One meter's part in a point. */
  public static PointHistory of(
      String serial, MeterHistory meter, String point, Installations all) {
    return new PointHistory(point, new Installations(all.ofSerial(serial)), any -> meter)
        .only(serial);
  }

  private PointHistory only(String serial) {
    meters.keySet().retainAll(Set.of(serial));
    return this;
  }

  /** See {@link Removals#erasedDays}. */
  public DaySet erasedDays() {
    return meters.isEmpty()
        ? new DaySet()
        : meters.values().iterator().next().reader().removals().erasedDays(Md5.of(point));
  }

  public List<MeterHistory> histories() {
    return List.copyOf(meters.values());
  }

  /** Asks for some days, with those around them that the rules mostly need. */
  public PointHistory wantAround(DaySet days) {
    meters.values().forEach(meter -> meter.wantAround(days));
    return this;
  }

  Reading read(DaySet days, Snapshot snapshot, Rules rules) {
    return read(days, snapshot, rules, UnaryOperator.identity());
  }

  /** A pass that knows of no value outside a span, nor outside some days that were asked for. */
  public MeterPass within(Span span, DaySet asked, Snapshot snapshot, Rules rules) {
    DaySet days = span.utcDays().and(asked);
    return read(days.isEmpty() ? asked : days, snapshot, rules, meter -> meter.within(span)).pass;
  }

  private Reading read(
      DaySet days, Snapshot snapshot, Rules rules, UnaryOperator<MeterPass.Delivered> cut) {
    List<MeterHistory.Window> windows = new ArrayList<>(meters.size());
    List<MeterPass.Delivered> delivered = new ArrayList<>(meters.size());
    Rules inUnit = rules;
    for (Map.Entry<String, MeterHistory> meter : meters.entrySet()) {
      MeterHistory.Window window = meter.getValue().window(days.first(), days.last(), snapshot);
      windows.add(window);
      delivered.add(cut.apply(window.delivered(meter.getKey())));
      inUnit = inUnit.inAny(window.unit());
    }
    return new Reading(windows, new MeterPass(point, delivered, installations, inUnit));
  }

  /** Some days, and more where they lack stored days of a span. */
  DaySet widened(DaySet days, Reading reading, Span needed, int tries) {
    DaySet wider = days;
    int at = 0;
    for (MeterHistory meter : meters.values()) {
      wider = wider.or(meter.widened(reading.windows.get(at++), needed, tries));
    }
    return wider;
  }

  /** Reads in and around a span, until the pass holds all that some result needs. */
  Reading settle(Span span, Snapshot snapshot, Rules rules, Function<Reach, Span> need) {
    DaySet days = span.utcDays().widenedBy(Reach.USUAL_DAYS);
    for (int tries = 0; ; tries++) {
      Reading reading = read(days, snapshot, rules);
      DaySet wider = widened(days, reading, need.apply(new Reach(reading.pass)), tries);
      if (wider.equals(days)) {
        return reading;
      }
      days = wider;
    }
  }

  /** A pass that settles the differences of the readings in a span. */
  public MeterPass forDifferences(Span span, Snapshot snapshot, Rules rules) {
    return settle(span, snapshot, rules, reach -> reach.ofDifferences(span)).pass;
  }

  /** The readings in a span, each with its difference, as the pass gives them. */
  public Series differences(
      Span span, Snapshot snapshot, Rules rules, Function<MeterPass, Series> wanted) {
    Series series = wanted.apply(forDifferences(span, snapshot, rules));
    series.keep(series.indexFrom(span.start()), series.indexFrom(span.end()));
    return series;
  }

  /** A pass that settles the totals in a span. */
  public MeterPass forTotals(
      Span span, Snapshot snapshot, Rules rules, ZoneClock clock, int horizon) {
    return settle(
            span, snapshot, rules, reach -> reach.ofTotals(span, clock, horizon, longestPeriod()))
        .pass;
  }

  /** A pass that settles what was measured in a span. */
  public MeterPass forComparison(Span span, Snapshot snapshot, Rules rules) {
    return settle(span, snapshot, rules, reach -> reach.ofMeasured(span, longestPeriod())).pass;
  }

  private long longestPeriod() {
    return meters.isEmpty() ? 0 : meters.values().iterator().next().reader().longestPeriod();
  }

  /** Cuts some local days into runs whose values fit in memory together. */
  public List<DayRange> pieces(DaySet some) {
    List<DayRange> pieces = new ArrayList<>(1);
    some.forEachRange(
        (first, last) -> {
          Int2LongSortedMap sizes = new Int2LongAVLTreeMap();
          long most = VALUES_PER_PIECE;
          for (MeterHistory meter : meters.values()) {
            most = Math.min(most, meter.mostValues() / 4);
            meter
                .layers(first, last)
                .forEach(
                    (day, layers) -> {
                      for (Layer layer : layers) {
                        sizes.put((int) day, sizes.get((int) day) + layer.head().size());
                      }
                    });
          }
          int start = first;
          long values = 0;
          for (Int2LongMap.Entry day : sizes.int2LongEntrySet()) {
            if (values > most) {
              pieces.add(DayRange.of(start, day.getIntKey() - 1));
              start = day.getIntKey();
              values = 0;
            }
            values += day.getLongValue();
          }
          pieces.add(DayRange.of(start, last));
        });
    return pieces;
  }
}
