package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.Reach;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Those of a meter's stored days that have been read so far. Days are in UTC. */
public final class MeterHistory {
  private static final int GROWTH = 4;

  /** The heap that a value can take on its way through the pass. */
  private static final int HEAP_PER_VALUE = 100;

  /** Stops some work until more days are read. {@link MeterBatches} then starts it again. */
  static final class MoreDaysWanted extends RuntimeException {
    private static final long serialVersionUID = 1;

    MoreDaysWanted() {
      super(null, null, false, false);
    }
  }

  /** Says whether some work must see values before, or after, those that it was shown. */
  public interface Need {
    boolean earlier(Series series);

    boolean later(Series series);

    /** All that a change within a span depends on or bears on. */
    static Need ofChange(Span span) {
      return new Need() {
        @Override
        public boolean earlier(Series series) {
          return Reach.needsEarlier(series, span);
        }

        @Override
        public boolean later(Series series) {
          return Reach.needsLater(series, span);
        }
      };
    }

    /** All that the consumption within a span depends on. */
    static Need ofConsumption(Span span) {
      return new Need() {
        @Override
        public boolean earlier(Series series) {
          return Reach.derivesAny(series, span) && Reach.needsEarlier(series, span);
        }

        @Override
        public boolean later(Series series) {
          return Reach.derivesAny(series, span) && Reach.needsLater(series, span);
        }
      };
    }
  }

  /** The winning values of each channel on some days, with both ends included. */
  public record Window(int firstDay, int lastDay, List<Series> channels) {
    boolean hasDaysOf(Window other) {
      return firstDay == other.firstDay && lastDay == other.lastDay;
    }
  }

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
    wanted.addAll(some.widenedBy(Reach.USUAL_DAYS));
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

  /** The values in and around a span, as far as they are needed. */
  public Window around(Span span, Snapshot snapshot, Need need) {
    DaySet spanned = span.utcDays().widenedBy(Reach.USUAL_DAYS);
    return widen(window(spanned.first(), spanned.last(), snapshot), snapshot, need);
  }

  /** What the pass gives within a span. */
  public Series consumption(Span span, Snapshot snapshot, MeterPass pass) {
    List<Series> channels = around(span, snapshot, Need.ofConsumption(span)).channels();
    channels.forEach(channel -> channel.keep(Reach.firstNeeded(channel, span), channel.size()));
    Series series = pass.consumption(channels);
    series.keep(series.indexFrom(span.start()), series.indexFrom(span.end()));
    return series;
  }

  Window widen(Window start, Snapshot snapshot, Need need) {
    DaySet stored = reader.storedDays();
    int earliest = Math.min(stored.first(), days.isEmpty() ? DaySet.LAST : days.firstKey());
    int latest = Math.max(stored.last(), days.isEmpty() ? DaySet.FIRST : days.lastKey());
    Window window = start;
    for (int more = Reach.USUAL_DAYS; ; more *= GROWTH) {
      boolean earlier =
          window.firstDay > earliest && window.channels.stream().anyMatch(need::earlier);
      boolean later = window.lastDay < latest && window.channels.stream().anyMatch(need::later);
      if (!earlier && !later) {
        return window;
      }
      window =
          window(
              window.firstDay - (earlier ? more : 0),
              window.lastDay + (later ? more : 0),
              snapshot);
    }
  }

  /** It has the main channel even if that is empty. */
  Window window(int firstDay, int lastDay, Snapshot snapshot) {
    Map<Channel, List<Layer>> channels = new LinkedHashMap<>();
    List<Layer> main = new ArrayList<>();
    channels.put(Channel.MAIN, main);
    long values = 0;
    for (List<Layer> layers : layers(firstDay, lastDay).values()) {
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
    return new Window(firstDay, lastDay, channels.values().stream().map(Winners::of).toList());
  }
}
