package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Reach;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** The changes that one commit makes to one meter's cells, and their effect on its consumption. */
public final class MeterUpdate {
  /** Changes some layers, given the values that count so far. */
  @FunctionalInterface
  public interface Edit {
    void apply(List<Series> winners);
  }

  /**
   * The days around an edit, before and after it. The passes have the default rules.
   *
   * @param declared the same under the meters file, at each point of a meter that has rows in it
   */
  public record Sides(
      MeterHistory.Settled before, MeterHistory.Settled after, List<Passes> declared) {}

  /** A pass before an edit and after it. */
  public record Passes(MeterPass before, MeterPass after) {}

  private record Readings(PointHistory.Reading before, PointHistory.Reading after) {}

  private final String serial;
  private final Installations installations;
  private final Map<Md5, MeterChange> pointChanges = new HashMap<>(0);
  private final MeterHistory draft;
  private final Snapshot snapshot;
  private final DaySet rewritten = new DaySet();
  private final MeterChange change = MeterChange.none();
  private long longestPeriod;
  private boolean hadCells;
  private int rewrites;

  /** The snapshot's last stamp is that of the commit to come. */
  public MeterUpdate(
      String serial, MeterHistory history, Snapshot snapshot, Installations installations) {
    this.serial = serial;
    this.installations = installations;
    draft = history.draft();
    this.snapshot = snapshot;
  }

  public long stamp() {
    return snapshot.stamp();
  }

  Removals removals() {
    return draft.reader().removals();
  }

  /** It is empty if no row has given it. */
  public String serial() {
    return serial;
  }

  public Md5 meter() {
    return draft.meter();
  }

  /** The UTC days whose cells must be written. */
  public DaySet rewritten() {
    return rewritten;
  }

  /** The cell of each channel on one of those days. */
  public Map<Channel, List<Layer>> cells(int day) {
    Map<Channel, List<Layer>> cells = new LinkedHashMap<>(2);
    for (Layer layer : draft.layers(day)) {
      cells.computeIfAbsent(layer.head().channel(), absent -> new ArrayList<>(2)).add(layer);
    }
    return cells;
  }

  /** Notes a reading whose difference has changed as DAIAD's tables show it. */
  public void touch(long time) {
    change.touched().add(time);
  }

  /** The changes of the meter and of its points, by their digests. None is empty. */
  public Map<Md5, MeterChange> changes() {
    Map<Md5, MeterChange> all = new HashMap<>(pointChanges);
    all.merge(meter(), change, MeterChange::addAll);
    all.values().removeIf(MeterChange::isEmpty);
    return all;
  }

  /** The most seconds that a new value stands for. */
  public long longestPeriod() {
    return longestPeriod;
  }

  /** Whether the store may not know the meter yet. */
  public boolean mayBeNew() {
    return !hadCells;
  }

  /** Applies an edit whose changes lie within a span, and notes what that changes. */
  public Sides edit(Span span, Edit edit) {
    MeterHistory unedited = draft.draft();
    PointHistory.Reading first = settle(unedited, span, Rules.DEFAULT);
    List<Series> winners = first.windows().get(0).channels();
    hadCells |= rewritten.isEmpty() && winners.stream().anyMatch(series -> series.size() > 0);
    int rewritesBefore = rewrites;
    edit.apply(winners);
    Readings plain =
        rewrites == rewritesBefore
            ? new Readings(first, first)
            : compare(PointHistory.of(unedited), PointHistory.of(draft), first, span, change);
    List<Passes> declared = new ArrayList<>(0);
    for (String point :
        installations.ofSerial(serial).isEmpty()
            ? List.<String>of()
            : installations.pointsOf(serial)) {
      PointHistory before = PointHistory.of(serial, unedited, point, installations);
      Readings own =
          compare(
              before,
              PointHistory.of(serial, draft, point, installations),
              before.settle(span, snapshot, Rules.DEFAULT, reach -> reach.ofDifferences(span)),
              span,
              pointChanges.computeIfAbsent(Md5.of(point), any -> MeterChange.none()));
      declared.add(new Passes(own.before.pass(), own.after.pass()));
    }
    return new Sides(settled(plain.before), settled(plain.after), declared);
  }

  /** Reads on both sides of an edit until all that it changes is in view, and notes that. */
  private Readings compare(
      PointHistory unedited,
      PointHistory edited,
      PointHistory.Reading first,
      Span span,
      MeterChange noted) {
    PointHistory.Reading before = first;
    DaySet days = DaySet.of(first.windows().get(0).firstDay(), first.windows().get(0).lastDay());
    for (int tries = 0; ; tries++) {
      PointHistory.Reading after = edited.read(days, snapshot, Rules.DEFAULT);
      Reach was = new Reach(before.pass());
      Reach is = new Reach(after.pass());
      Span affected = was.affected(span).or(is.affected(span));
      DaySet wider =
          edited.widened(days, after, was.ofSteps(affected).or(is.ofSteps(affected)), tries);
      if (wider.equals(days)) {
        noted.addAll(MeterChange.between(before.pass(), after.pass()));
        return new Readings(before, after);
      }
      days = wider;
      before = unedited.read(days, snapshot, Rules.DEFAULT);
    }
  }

  private PointHistory.Reading settle(MeterHistory history, Span span, Rules rules) {
    return PointHistory.of(history)
        .settle(span, snapshot, rules, reach -> reach.ofDifferences(span));
  }

  private static MeterHistory.Settled settled(PointHistory.Reading reading) {
    return new MeterHistory.Settled(reading.windows().get(0), reading.pass());
  }

  /** The values that count so far, with as much around a span as their differences depend on. */
  public MeterHistory.Settled winners(Span span, Rules rules) {
    return settled(settle(draft, span, rules));
  }

  /** The layers of a day that count, as they stand now. */
  public List<Layer> layers(int day) {
    return draft.layers(day).stream().filter(layer -> layer.countsIn(snapshot)).toList();
  }

  /** The same with those that were withdrawn. It leaves out what dead runs wrote. */
  public List<Layer> committedLayers(int day) {
    List<Layer> layers = new ArrayList<>(draft.layers(day));
    layers.removeIf(layer -> !snapshot.sees(layer.storedAt()));
    return layers;
  }

  /** A layer for each UTC day of some values, without those that were erased or have expired. */
  SortedMap<Integer, Layer> cut(Origin origin, Series given) {
    Series values = removals().admitted(meter(), given);
    SortedMap<Integer, Layer> layers = new TreeMap<>();
    // A value that finer ones cover changes nothing yet, and must still be found later.
    boolean periods = values.has(Series.Attribute.PERIOD) || values.has(Series.Attribute.LENGTH);
    for (int index = 0; periods && index < values.size(); index++) {
      longestPeriod = Math.max(longestPeriod, Math.abs(values.period(index)));
    }
    int to;
    for (int from = 0; from < values.size(); from = to) {
      int day = Span.utcDayOf(values.time(from));
      to = values.indexFrom(Span.ofUtcDays(day, day).end());
      layers.put(day, Layer.of(origin, stamp(), SeriesCodec.pack(values, from, to)));
    }
    return layers;
  }

  public void add(Origin origin, Series values) {
    cut(origin, values).forEach(this::add);
  }

  void add(int day, Layer layer) {
    List<Layer> layers = committedLayers(day);
    layers.add(layer);
    rewrite(day, layers);
  }

  void withdraw(int day, Layer layer) {
    List<Layer> layers = committedLayers(day);
    layers.set(layers.indexOf(layer), layer.withdrawn(stamp()));
    rewrite(day, layers);
  }

  /** Withdraws those of a layer's values that pass a test, and returns them. */
  public Series withdraw(int day, Layer layer, BiPredicate<Series, Integer> test) {
    Series values = layer.values();
    Series leaving = values.select(index -> test.test(values, index));
    if (leaving.size() == values.size()) {
      withdraw(day, layer);
    } else if (leaving.size() > 0) {
      List<Layer> layers = committedLayers(day);
      layers.set(
          layers.indexOf(layer), layer.holding(values.select(index -> !test.test(values, index))));
      layers.add(layer.holding(leaving).withdrawn(stamp()));
      rewrite(day, layers);
    }
    return leaving;
  }

  private void rewrite(int day, List<Layer> layers) {
    draft.replace(day, layers);
    rewritten.add(day);
    rewrites++;
  }
}
