package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.engine.history.Differences;
import io.meterflow.engine.history.Layer;
import io.meterflow.engine.history.MeterUpdate;
import io.meterflow.engine.history.Origin;
import io.meterflow.meters.Channel;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.pass.Rules;
import it.unimi.dsi.fastutil.ints.Int2ObjectFunction;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * Brings one meter's history in line with its readings in DAIAD's tables. Those come with each
 * cell's timestamp as {@link Series.Attribute#UPDATED}.
 */
public final class MeterImport {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  private record Imported(long storedAt, Series values) {}

  private final MeterUpdate update;

  private final Series expected = new Series(0);
  private final Series missing = new Series(0);
  private boolean changedDelivered;

  public MeterImport(MeterUpdate update) {
    this.update = update;
  }

  /** Compares one span. Spans must come in order. */
  void compare(Span span, Series table, ImportPlan plan, Set<Long> ownStamps) {
    Series stored = update.winners(span, Rules.DAIAD).pass().of(Channel.MAIN).series();
    Int2ObjectMap<List<Imported>> imports = new Int2ObjectOpenHashMap<>();
    Int2ObjectFunction<List<Imported>> importsOn = day -> importsOn(day, plan.mirrored());
    Series arriving =
        table.select(
            table.indexFrom(span.start()),
            table.indexFrom(span.end()),
            index ->
                !holds(stored, table, index)
                    && !ownStamps.contains(table.get(Series.Attribute.UPDATED, index))
                    && !wasImported(
                        table,
                        index,
                        imports.computeIfAbsent(Span.utcDayOf(table.time(index)), importsOn)));
    LongSet leaving = new LongOpenHashSet();
    Long2LongMap written = expectedInTable(span, plan.mirrored());
    for (int at = stored.indexFrom(span.start()), end = stored.indexFrom(span.end());
        at < end;
        at++) {
      long time = stored.time(at);
      if (written.containsKey(time) && !Double.isNaN(stored.difference(at))) {
        note(expected, time, written.get(time));
        if (table.indexOf(time) < 0) {
          note(missing, time, written.get(time));
          if (plan.withdraws(time)) {
            leaving.add(time);
          }
        }
      }
    }
    replace(arriving, leaving, plan.mirrored());
  }

  private static void note(Series series, long time, long written) {
    series.add(time, Double.NaN, 0);
    series.set(Series.Attribute.UPDATED, series.size() - 1, written);
  }

  private static boolean holds(Series stored, Series table, int index) {
    int at = stored.indexOf(table.time(index));
    return at >= 0
        && Differences.same(stored.register(at), table.register(index))
        && Differences.same((float) stored.difference(at), (float) table.difference(index));
  }

  /** With no mirror, a cell stays in the table when a delivery has taken its place. */
  private List<Imported> importsOn(int day, boolean mirrored) {
    return (mirrored ? update.layers(day) : update.committedLayers(day))
        .stream()
            .filter(layer -> layer.origin().kind() == Origin.Kind.DAIAD)
            .map(layer -> new Imported(layer.storedAt(), layer.values()))
            .toList();
  }

  private static boolean wasImported(Series table, int index, List<Imported> imports) {
    for (Imported earlier : imports) {
      if (table.get(Series.Attribute.UPDATED, index) <= earlier.storedAt
          && holds(earlier.values, table, index)) {
        return true;
      }
    }
    return false;
  }

  /** About when each value that the table should have was written to it. */
  private Long2LongMap expectedInTable(Span span, boolean mirrored) {
    Long2LongMap written = new Long2LongOpenHashMap();
    for (int day : span.utcDays().stream().toArray()) {
      for (Layer layer : update.layers(day)) {
        boolean imported = layer.origin().kind() == Origin.Kind.DAIAD;
        if (imported || mirrored) {
          Series values = layer.values();
          for (int at = 0; at < values.size(); at++) {
            written.mergeLong(
                values.time(at), imported ? layer.origin().time() : layer.storedAt(), Math::max);
          }
        }
      }
    }
    return written;
  }

  /** Adds those of some readings for whose time the store has nothing. */
  public void fill(Series readings) {
    if (readings.size() > 0) {
      Series stored = delivered(TimeSet.of(readings).extent());
      replace(
          readings.select(index -> stored.indexOf(readings.time(index)) < 0), LongSet.of(), false);
    }
  }

  /**
   * Gives the meter a register from before all of those in the store, for the next to follow on
   * from. It adds no consumption.
   */
  public void anchor(Reading reading) {
    Span span = new Span(reading.time(), reading.time() + 1);
    Series stored = delivered(span);
    int at = stored.indexOf(reading.time());
    Series anchor = new Series(1);
    anchor.add(reading.time(), reading.register(), at < 0 ? Double.NaN : stored.difference(at));
    withdraw(span, time -> time == reading.time(), time -> false);
    add(anchor);
  }

  private Series delivered(Span span) {
    return Differences.of(Channel.MAIN, update.winners(span, Rules.DAIAD).window().channels());
  }

  private void replace(Series arriving, LongSet leaving, boolean mirrored) {
    TimeSet times = TimeSet.of(arriving);
    leaving.forEach((long time) -> times.add(time));
    if (times.isEmpty()) {
      return;
    }
    Span span = times.extent();
    MeterUpdate.Sides sides =
        update.edit(
            span,
            winners -> {
              withdraw(
                  span,
                  time -> leaving.contains(time) || arriving.indexOf(time) >= 0,
                  time -> mirrored && leaving.contains(time));
              add(arriving);
            });
    Series after = sides.after().window().pass(Rules.DAIAD).of(Channel.MAIN).series();
    Differences.between(
        sides.before().window().pass(Rules.DAIAD).of(Channel.MAIN).series(),
        after,
        (time, old, now, differs) -> {
          if (differs) {
            update.touch(time);
            changedDelivered |= now != Differences.ABSENT && !after.isBooked(now);
          }
        });
  }

  private void withdraw(Span span, LongPredicate imported, LongPredicate delivered) {
    for (int day : span.utcDays().stream().toArray()) {
      for (Layer layer : update.layers(day)) {
        LongPredicate leaves = layer.origin().kind() == Origin.Kind.DAIAD ? imported : delivered;
        update.withdraw(day, layer, (values, at) -> leaves.test(values.time(at)));
      }
    }
  }

  /** Cells that were written on one day share a layer, with the latest of their timestamps. */
  private void add(Series readings) {
    int to;
    for (int from = 0; from < readings.size(); from = to) {
      int day = Span.utcDayOf(readings.time(from));
      to = readings.indexFrom(Span.ofUtcDays(day, day).end());
      Long2ObjectMap<Series> layers = new Long2ObjectRBTreeMap<>();
      Long2LongMap latest = new Long2LongOpenHashMap(1);
      for (int at = from; at < to; at++) {
        long written = Math.min(update.stamp(), readings.get(Series.Attribute.UPDATED, at));
        Series layer = layers.computeIfAbsent(written / DAY_MILLIS, absent -> new Series(24));
        layer.add(readings.time(at), readings.register(at), readings.difference(at));
        layer.set(Series.Attribute.BOOKED, layer.size() - 1, 1);
        latest.mergeLong(written / DAY_MILLIS, written, Math::max);
      }
      layers.forEach(
          (key, layer) -> update.add(new Origin(Origin.Kind.DAIAD, latest.get(key)), layer));
    }
  }

  /** The readings that the table should have in the spans that were compared. */
  Series expected() {
    return expected;
  }

  /** Those of them that it lacks. */
  Series missing() {
    return missing;
  }

  /** Whether the difference of a delivered reading has changed, so that the mirror must follow. */
  boolean changedDelivered() {
    return changedDelivered;
  }
}
