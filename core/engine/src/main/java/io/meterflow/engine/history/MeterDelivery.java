package io.meterflow.engine.history;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.RegisterEvent;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Puts the values that have arrived for one meter into its history. */
public final class MeterDelivery {
  /**
   * One delivery's values of one channel.
   *
   * @param replaced whether a later edition of its landing day has taken its place
   */
  public record Part(Origin origin, Series values, boolean replaced) {}

  /** What became of the values. */
  public enum Count {
    NEW,
    CHANGED,
    UNCHANGED,
    /** A stored value has precedence. */
    OUTRANKED,
    WITHDRAWN,
    /** Stored readings whose difference the new ones changed. */
    NEIGHBOURS
  }

  /** A register that did not simply rise, at a reading that was given or has changed. */
  public record Note(long time, double register, RegisterEvent event, boolean given) {}

  private final MeterUpdate update;
  private final List<Part> parts;
  private final MeterPass pass;
  private final long[] counts = new long[Count.values().length];
  private final List<Note> notes = new ArrayList<>(0);
  private OptionalLong firstRegister = OptionalLong.empty();

  private MeterDelivery(MeterUpdate update, List<Part> parts, MeterPass pass) {
    this.update = update;
    this.parts = parts;
    this.pass = pass;
  }

  /** From the first of the parts' times to the last. */
  public static Span extent(List<Part> parts) {
    TimeSet ends = new TimeSet();
    for (Part part : parts) {
      ends.add(part.values.time(0));
      ends.add(part.values.time(part.values.size() - 1));
    }
    return ends.extent();
  }

  /** No part may be empty. A landing day's parts replace all that it gave before on their days. */
  public static MeterDelivery apply(MeterUpdate update, List<Part> parts, MeterPass pass) {
    MeterDelivery delivery = new MeterDelivery(update, parts, pass);
    DaySet days = extent(parts).utcDays();
    // A landing day's earlier values can lie anywhere in the cells that are rewritten.
    Span span = Span.ofUtcDays(days.first(), days.last());
    boolean registers =
        parts.stream().anyMatch(part -> part.values.anyRegister(0, part.values.size()));
    MeterUpdate.Sides sides =
        update.edit(
            span,
            registers ? MeterHistory.Need.ofChange(span) : MeterHistory.Need.ofConsumption(span),
            delivery::store);
    parts.stream()
        .map(part -> part.values.channel())
        .distinct()
        .forEach(
            channel ->
                delivery.compare(
                    Differences.of(channel, sides.before()),
                    Differences.of(channel, sides.after())));
    return delivery;
  }

  private void store(List<Series> winners) {
    Map<Origin, Map<Integer, List<Layer>>> landed = new LinkedHashMap<>(2);
    for (Part part : parts) {
      Series stored = Differences.of(part.values.channel(), winners);
      if (stored.has(Series.Attribute.BOOKED) || part.replaced) {
        new ImportedValues(update, pass).giveWayTo(part, stored);
      }
      if (part.origin.kind() == Origin.Kind.LANDING) {
        Map<Integer, List<Layer>> days =
            landed.computeIfAbsent(part.origin, any -> new TreeMap<>());
        update
            .cut(part.origin, part.values)
            .forEach(
                (day, layer) ->
                    days.computeIfAbsent(day, any -> new ArrayList<>())
                        .addAll(part.replaced ? List.of() : List.of(layer)));
      } else {
        update.add(part.origin, withoutRepeats(part.values, stored));
      }
    }
    landed.forEach((origin, days) -> days.forEach((day, layers) -> replace(origin, day, layers)));
  }

  /** A day that is delivered again as it was changes no cell. */
  private void replace(Origin origin, int day, List<Layer> arriving) {
    for (Layer old : update.layers(day)) {
      if (old.origin().equals(origin) && !arriving.removeIf(old::hasValuesOf)) {
        update.withdraw(day, old);
      }
    }
    arriving.forEach(layer -> update.add(day, layer));
  }

  /** A value that an earlier ingest gave, and that still wins, is not stored again. */
  private Series withoutRepeats(Series given, Series stored) {
    if (stored.size() == 0 || stored.time(stored.size() - 1) < given.time(0)) {
      return given;
    }
    List<Layer> layers = new ArrayList<>();
    TimeSet.of(given).utcDays().stream().forEach(day -> layers.addAll(update.layers(day)));
    layers.removeIf(
        layer ->
            layer.origin().kind() != Origin.Kind.INGEST
                || !layer.head().channel().equals(given.channel()));
    Series ingested = Winners.of(layers);
    return given.select(
        index -> {
          int at = stored.indexOf(given.time(index));
          return at < 0
              || !(ImportedValues.mustStay(stored, at, given, index)
                  || (has(stored, given, index) && has(ingested, given, index)));
        });
  }

  /** Whether a series has another's value, with all that it says. */
  private static boolean has(Series series, Series other, int index) {
    int at = series.indexOf(other.time(index));
    return at >= 0
        && Differences.same(series.register(at), other.register(index))
        && Differences.same(series.difference(at), other.difference(index))
        && series.scale(at).equals(other.scale(index))
        && Series.Attribute.ALL.stream()
            .allMatch(
                attribute ->
                    attribute == Series.Attribute.SCALE
                        || (series.get(attribute, at) == other.get(attribute, index)));
  }

  private void compare(Series before, Series after) {
    if (after.has(Series.Attribute.BOOKED)) {
      new ImportedValues(update, pass).releaseNeighbours(before, after);
    }
    BitSet given = new BitSet();
    BitSet winning = new BitSet();
    for (Part part : parts) {
      if (!part.replaced && part.values.channel().equals(after.channel())) {
        match(part.values, after, given, winning);
      }
    }
    Map<Integer, RegisterEvent> events = new HashMap<>(0);
    pass.apply(before, (reading, event) -> {});
    pass.apply(after, events::put);
    Differences.between(
        before,
        after,
        (time, old, now, differs) -> {
          if (differs) {
            update.touched().add(time);
          }
          if (now == Differences.ABSENT) {
            counts[Count.WITHDRAWN.ordinal()]++;
          } else if (differs || given.get(now)) {
            counts[countOf(given.get(now), winning.get(now), old, differs).ordinal()]++;
            RegisterEvent event = events.isEmpty() ? null : events.get(now);
            if (event != null) {
              notes.add(new Note(time, after.register(now), event, given.get(now)));
            }
          }
        });
    int first = 0;
    while (first < after.size() && !after.hasRegister(first)) {
      first++;
    }
    if (first < after.size() && given.get(first)) {
      firstRegister = OptionalLong.of(after.time(first));
    }
  }

  private static void match(Series values, Series after, BitSet given, BitSet winning) {
    for (int index = 0, at = after.indexFrom(values.time(0)); index < values.size(); index++) {
      while (at < after.size() && after.time(at) < values.time(index)) {
        at++;
      }
      if (at < after.size() && after.time(at) == values.time(index)) {
        given.set(at);
        if (Differences.sameValue(after, at, values, index)) {
          winning.set(at);
        }
      }
    }
  }

  private static Count countOf(boolean given, boolean wins, int old, boolean differs) {
    if (!given) {
      return Count.NEIGHBOURS;
    }
    if (differs) {
      return old == Differences.ABSENT ? Count.NEW : Count.CHANGED;
    }
    return wins ? Count.UNCHANGED : Count.OUTRANKED;
  }

  public long count(Count count) {
    return counts[count.ordinal()];
  }

  public List<Note> notes() {
    return notes;
  }

  /** The time of the meter's first register, if that is one of those delivered. */
  public OptionalLong firstRegister() {
    return firstRegister;
  }
}
