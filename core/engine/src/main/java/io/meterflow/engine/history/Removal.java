package io.meterflow.engine.history;

import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * A meter's history with some values gone for good, from all of its layers. Nothing else ever takes
 * a value out of the store.
 *
 * @param cells the layers that are left of each cell that changes, by UTC day and channel
 * @param times those of the values that go
 */
public record Removal(
    MeterHistory rest, SortedMap<Integer, Map<Channel, List<Layer>>> cells, LongSortedSet times) {
  /** It looks at some UTC days, which the history must have been asked for. */
  public static Removal of(MeterHistory history, DaySet days, LongPredicate goes) {
    Removal removal = new Removal(history.draft(), new TreeMap<>(), new LongAVLTreeSet());
    days.forEachRange(
        (first, last) ->
            history
                .layers(first, last)
                .forEach((day, layers) -> removal.remove(day, layers, goes)));
    return removal;
  }

  private void remove(int day, List<Layer> layers, LongPredicate goes) {
    Map<Channel, List<Layer>> left = new HashMap<>(2);
    boolean changed = false;
    for (Layer layer : layers) {
      Series values = layer.values();
      Series kept = values.select(at -> !goes.test(values.time(at)));
      IntStream.range(0, values.size()).mapToLong(values::time).filter(goes).forEach(times::add);
      changed |= kept.size() < values.size();
      left.computeIfAbsent(layer.head().channel(), any -> new ArrayList<>())
          .addAll(kept.size() == 0 ? List.of() : List.of(layer.holding(kept)));
    }
    if (changed) {
      cells.put(day, left);
      rest.replace(day, left.values().stream().flatMap(List::stream).toList());
    }
  }
}
