package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Reach;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import java.util.ArrayList;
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

  /** The winning values of the days around an edit, before and after it. */
  public record Sides(List<Series> before, List<Series> after) {}

  private final MeterHistory draft;
  private final Snapshot snapshot;
  private final DaySet rewritten = new DaySet();
  private final TimeSet touched = new TimeSet();
  private boolean hadCells;
  private int rewrites;

  /** The snapshot's last stamp is that of the commit to come. */
  public MeterUpdate(MeterHistory history, Snapshot snapshot) {
    draft = history.draft();
    this.snapshot = snapshot;
  }

  public long stamp() {
    return snapshot.stamp();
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

  /** The times at which the meter's consumption or register has changed. */
  public TimeSet touched() {
    return touched;
  }

  /** Whether the store may not know the meter yet. */
  public boolean mayBeNew() {
    return !hadCells;
  }

  /**
   * Applies an edit whose changes lie within a span.
   *
   * @param shown what the edit must see. Only if it changes anything are more days read
   */
  public Sides edit(Span span, MeterHistory.Need shown, Edit edit) {
    MeterHistory unedited = draft.draft();
    MeterHistory.Window before = unedited.around(span, snapshot, shown);
    hadCells |=
        rewritten.isEmpty() && before.channels().stream().anyMatch(series -> series.size() > 0);
    int rewritesBefore = rewrites;
    edit.apply(before.channels());
    if (rewrites == rewritesBefore) {
      return new Sides(before.channels(), before.channels().stream().map(Series::copy).toList());
    }
    MeterHistory.Need need = MeterHistory.Need.ofChange(span);
    before = unedited.widen(before, snapshot, need);
    MeterHistory.Window after =
        draft.widen(draft.window(before.firstDay(), before.lastDay(), snapshot), snapshot, need);
    if (!after.hasDaysOf(before)) {
      before = unedited.window(after.firstDay(), after.lastDay(), snapshot);
    }
    for (Series series : after.channels()) {
      Series was = Differences.of(series.channel(), before.channels());
      // The two are the same before the span.
      int first = Math.min(Reach.firstNeeded(was, span), Reach.firstNeeded(series, span));
      was.keep(first, was.size());
      series.keep(first, series.size());
    }
    return new Sides(before.channels(), after.channels());
  }

  /** The values that count so far, with as much around a span as its consumption depends on. */
  public List<Series> winners(Span span) {
    return draft.around(span, snapshot, MeterHistory.Need.ofConsumption(span)).channels();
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

  /** A layer for each UTC day of some values. */
  SortedMap<Integer, Layer> cut(Origin origin, Series values) {
    SortedMap<Integer, Layer> layers = new TreeMap<>();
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
