package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.Unit;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Reach;
import io.meterflow.meters.pass.Rules;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Those of a meter's stored days that have been read so far. Days are in UTC. */
public final class MeterHistory {
  private static final int FIRST_GROWTH_DAYS = 16;
  private static final int MOST_GROWTHS = 7;

  /** The heap that a value can take on its way through the pass. */
  private static final int HEAP_PER_VALUE = 160;

  /** Stops some work until more days are read. {@link MeterBatches} then starts it again. */
  static final class MoreDaysWanted extends RuntimeException {
    private static final long serialVersionUID = 1;

    MoreDaysWanted() {
      super(null, null, false, false);
    }
  }

  /**
   * The winning values of each channel on some days, with both ends included.
   *
   * @param known the time of those days, and all beyond them where the store has no other
   */
  public record Window(
      int firstDay, int lastDay, List<Series> channels, Span known, Optional<Unit> unit) {
    /** As for a meter with no row in a meters file. It leaves the values as they are. */
    public MeterPass pass(Rules rules) {
      return new MeterPass(delivered("").channels(), rules.inAny(unit));
    }

    /** A copy of the values. */
    MeterPass.Delivered delivered(String serial) {
      return new MeterPass.Delivered(serial, channels.stream().map(Series::copy).toList(), known);
    }
  }

  /** A window that is wide enough for some result, and the pass over it. */
  public record Settled(Window window, MeterPass pass) {}

  private final CellReader reader;
  private final Md5 meter;
  private final long mostValues;
  private final NavigableMap<Integer, List<Layer>> days;
  private final DaySet read;
  private final DaySet wanted;

  /** The heap is what one task may use, in bytes. */
  public MeterHistory(CellReader reader, Md5 meter, long heap) {
    this.reader = reader;
    this.meter = meter;
    mostValues = heap / HEAP_PER_VALUE;
    days = new TreeMap<>();
    read = new DaySet();
    wanted = new DaySet();
  }

  private MeterHistory(MeterHistory other) {
    reader = other.reader;
    meter = other.meter;
    mostValues = other.mostValues;
    days = new TreeMap<>(other.days);
    read = other.read;
    wanted = other.wanted;
  }

  /** A copy whose days can be replaced without changing this. */
  MeterHistory draft() {
    return new MeterHistory(this);
  }

  public Md5 meter() {
    return meter;
  }

  CellReader reader() {
    return reader;
  }

  /** Asks for some days, with those around them that the rules mostly need. */
  public MeterHistory wantAround(DaySet some) {
    return want(some.widenedBy(Reach.USUAL_DAYS + periodDays()));
  }

  /** How far a total can lie from values that it covers, where the usual days do not reach. */
  private int periodDays() {
    int longest = Span.utcDayOf(reader.longestPeriod());
    return longest <= 1 ? 0 : longest + 1;
  }

  public MeterHistory want(DaySet some) {
    wanted.addAll(some);
    return this;
  }

  /** The days that are asked for, have not been read, and may have a cell. */
  public DaySet wanted() {
    return wanted.and(reader.storedDays()).without(read);
  }

  public void add(int day, List<Layer> layers) {
    days.merge(day, layers, (some, more) -> Stream.concat(some.stream(), more.stream()).toList());
  }

  void markRead() {
    read.addAll(wanted);
  }

  long bytes() {
    long bytes = 0;
    for (List<Layer> layers : days.values()) {
      for (Layer layer : layers) {
        bytes += layer.bytes();
      }
    }
    return bytes;
  }

  int cells() {
    return days.size();
  }

  /** A day's layers, whether they count or not. The day must have been asked for. */
  public List<Layer> layers(int day) {
    return days.getOrDefault(day, List.of());
  }

  void replace(int day, List<Layer> layers) {
    days.put(day, layers);
  }

  /** The layers of each of some days that has any. */
  public SortedMap<Integer, List<Layer>> layers(int firstDay, int lastDay) {
    if (!reader.storedDays().and(DaySet.of(firstDay, lastDay)).without(read).isEmpty()) {
      wanted.add(firstDay, lastDay);
      throw new MoreDaysWanted();
    }
    return days.subMap(firstDay, true, lastDay, true);
  }

  /**
   * A window's days, and more on each side where it lacks stored days of a span. Each try takes
   * four times as many.
   */
  DaySet widened(Window window, Span needed, int tries) {
    int more = FIRST_GROWTH_DAYS << (2 * Math.min(tries, MOST_GROWTHS));
    DaySet stored = storedDays();
    DaySet earlier = stored.and(DaySet.of(Span.utcDayOf(needed.start()), window.firstDay - 1));
    DaySet later = stored.and(DaySet.of(window.lastDay + 1, Span.utcDayOf(needed.end() - 1)));
    return DaySet.of(
        earlier.isEmpty() ? window.firstDay : earlier.last() + 1 - more,
        later.isEmpty() ? window.lastDay : later.first() - 1 + more);
  }

  private DaySet storedDays() {
    return days.isEmpty()
        ? reader.storedDays()
        : reader.storedDays().or(DaySet.of(days.firstKey(), days.firstKey())).add(days.lastKey());
  }

  /** The most values that one pass over it may take. */
  long mostValues() {
    return mostValues;
  }

  /** It has the main channel even if that is empty. */
  Window window(int firstDay, int lastDay, Snapshot snapshot) {
    Map<Channel, List<Layer>> channels = new LinkedHashMap<>();
    List<Layer> main = new ArrayList<>();
    channels.put(Channel.MAIN, main);
    long values = 0;
    for (List<Layer> layers : layers(firstDay - periodDays(), lastDay + periodDays()).values()) {
      for (Layer layer : layers) {
        if (layer.countsIn(snapshot)) {
          Channel channel = layer.head().channel();
          (channel.equals(Channel.MAIN)
                  ? main
                  : channels.computeIfAbsent(channel, absent -> new ArrayList<>()))
              .add(layer);
          values += layer.head().size();
        }
      }
    }
    if (values > mostValues) {
      throw new BadInputException(
          "The meter with digest %s has %s from %s, which is more than fit in a task's memory."
                  .formatted(meter, Words.counted(values, "value"), DayRange.of(firstDay, lastDay))
              + " Give Java more, for instance with METERFLOW_OPTS=-Xmx8g.");
    }
    Span span = Span.ofUtcDays(firstDay, lastDay);
    List<Series> winners = new ArrayList<>(channels.size());
    for (List<Layer> layers : channels.values()) {
      Series series = Winners.of(layers);
      series.keep(series.indexFrom(span.start()), series.indexFrom(span.end()));
      winners.add(series);
    }
    DaySet stored = storedDays();
    Span known =
        new Span(
            stored.overlaps(DaySet.FIRST, firstDay - 1) ? span.start() : Span.ALWAYS.start(),
            stored.overlaps(lastDay + 1, DaySet.LAST) ? span.end() : Span.ALWAYS.end());
    return new Window(firstDay, lastDay, winners, known, reader.unit());
  }
}
