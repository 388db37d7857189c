package io.meterflow.engine.history;

import io.meterflow.meters.Channel;
import io.meterflow.meters.Coverings;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.TimeSet;
import io.meterflow.meters.UnitMatch;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.validation.Finding;
import io.meterflow.meters.validation.Validated;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    NEIGHBOURS,
    /** Channels whose values with no unit, stored or new, are about as large as those with one. */
    UNITS_ALIKE,
    /** Channels in which the two are too far apart to be in one unit. */
    UNITS_FAR_APART
  }

  /**
   * What validation says of a value that was given, or has changed.
   *
   * @param found null if it had a finding, and now has none
   */
  public record Note(long time, Validated.@Nullable Note found, boolean given) {}

  private final MeterUpdate update;
  private final List<Part> parts;

  private final long[] counts = new long[Count.values().length];
  private final List<Note> notes = new ArrayList<>(0);
  private OptionalLong firstRegister = OptionalLong.empty();

  private MeterDelivery(MeterUpdate update, List<Part> parts) {
    this.update = update;
    this.parts = parts;
  }

  /** From the first of the parts' times to the last, with their periods. */
  public static Span extent(List<Part> parts) {
    TimeSet ends = new TimeSet();
    for (Part part : parts) {
      ends.add(part.values.time(0));
      ends.add(part.values.time(part.values.size() - 1));
      for (int at = 0; part.values.has(Series.Attribute.PERIOD) && at < part.values.size(); at++) {
        ends.add(Coverings.extent(part.values.time(at), part.values.period(at)));
      }
    }
    return ends.extent();
  }

  /** No part may be empty. A landing day's parts replace all that it gave before on their days. */
  public static MeterDelivery apply(MeterUpdate update, List<Part> parts) {
    MeterDelivery delivery = new MeterDelivery(update, parts);
    DaySet days = extent(parts).utcDays();
    // A landing day's earlier values can lie anywhere in the cells that are rewritten.
    Span span = Span.ofUtcDays(days.first(), days.last());
    MeterUpdate.Sides sides = update.edit(span, delivery::store);
    parts.stream()
        .map(part -> part.values.channel())
        .distinct()
        .forEach(channel -> delivery.compare(channel, sides));
    parts.stream()
        .filter(part -> !part.replaced)
        .forEach(part -> delivery.noteExpired(part.values));
    return delivery;
  }

  private void noteExpired(Series values) {
    for (int at = 0, end = values.indexFrom(update.removals().expiredBefore()); at < end; at++) {
      double value = values.hasRegister(at) ? values.register(at) : values.difference(at);
      notes.add(
          new Note(
              values.time(at),
              new Validated.Note(values.time(at), values.scale(at).apply(value), Finding.EXPIRED),
              true));
    }
  }

  private void store(List<Series> winners) {
    Map<Origin, Map<Integer, List<Layer>>> landed = new LinkedHashMap<>(2);
    for (Part part : parts) {
      Series stored = Differences.of(part.values.channel(), winners);
      if (stored.has(Series.Attribute.BOOKED) || part.replaced) {
        new ImportedValues(update).giveWayTo(part, stored);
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

  private void compare(Channel channel, MeterUpdate.Sides sides) {
    Series rawBefore = Differences.of(channel, sides.before().window().channels());
    Series rawAfter = Differences.of(channel, sides.after().window().channels());
    UnitMatch match = UnitMatch.of(rawAfter);
    counts[Count.UNITS_ALIKE.ordinal()] += match == UnitMatch.ALIKE ? 1 : 0;
    counts[Count.UNITS_FAR_APART.ordinal()] += match == UnitMatch.FAR_APART ? 1 : 0;
    if (rawAfter.has(Series.Attribute.BOOKED)) {
      new ImportedValues(update).releaseNeighbours(rawBefore, rawAfter);
    }
    // DAIAD's job, and the mirror, see the differences of its tables as they stand.
    boolean imported =
        rawBefore.has(Series.Attribute.BOOKED) || rawAfter.has(Series.Attribute.BOOKED);
    compare(
        imported
            ? MeterPass.validate(rawBefore.copy(), Rules.DAIAD)
            : sides.before().pass().of(channel),
        imported
            ? MeterPass.validate(rawAfter.copy(), Rules.DAIAD)
            : sides.after().pass().of(channel),
        rawAfter,
        sides.declared());
  }

  /** What validation says of each time, under the meters file if the meter has rows in it. */
  private static Map<Long, Validated.Note> findings(
      Validated plain,
      List<MeterUpdate.Passes> declared,
      Function<MeterUpdate.Passes, MeterPass> side) {
    Channel channel = plain.series().channel();
    Map<Long, Validated.Note> found = new HashMap<>(0);
    (declared.isEmpty()
            ? Stream.of(plain)
            : declared.stream().map(side).map(pass -> pass.of(channel)))
        .forEach(values -> values.notes().forEach(note -> found.put(note.time(), note)));
    return found;
  }

  private void compare(
      Validated was, Validated is, Series after, List<MeterUpdate.Passes> declared) {
    Map<Long, Validated.Note> foundBefore = findings(was, declared, MeterUpdate.Passes::before);
    Map<Long, Validated.Note> found = findings(is, declared, MeterUpdate.Passes::after);
    BitSet given = new BitSet();
    BitSet winning = new BitSet();
    for (Part part : parts) {
      if (!part.replaced && part.values.channel().equals(after.channel())) {
        match(part.values, after, given, winning);
      }
    }
    Differences.between(
        was.series(),
        is.series(),
        (time, old, now, differs) -> {
          if (differs) {
            update.touch(time);
          }
          if (now == Differences.ABSENT) {
            counts[Count.WITHDRAWN.ordinal()]++;
          } else if (differs || given.get(now)) {
            counts[countOf(given.get(now), winning.get(now), old, differs).ordinal()]++;
            Validated.Note note = found.isEmpty() ? null : found.get(time);
            if (note != null || (!foundBefore.isEmpty() && foundBefore.containsKey(time))) {
              notes.add(new Note(time, note, given.get(now)));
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

  /** How many of the given values are set aside. */
  public long setAside() {
    return notes.stream()
        .filter(note -> note.given && note.found != null && note.found.finding().setsAside())
        .count();
  }
}
