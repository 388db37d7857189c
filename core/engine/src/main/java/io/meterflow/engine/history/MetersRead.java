package io.meterflow.engine.history;

import io.meterflow.engine.Md5;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Horizon;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many of some meters have a value on each of some local days. */
public final class MetersRead {
  private static final long MOST_OF_A_DAY = Duration.ofHours(20).toSeconds();

  private final Map<Integer, Integer> counts = new HashMap<>();

  private MetersRead() {}

  public static MetersRead of(
      CellReader reader, Collection<Md5> meters, Snapshot snapshot, DaySet days, ZoneId zone)
      throws IOException, InterruptedException {
    MetersRead read = new MetersRead();
    long heap = Runtime.getRuntime().maxMemory();
    ZoneClock clock = new ZoneClock(zone);
    DaySet utcDays = days.widenedBy(1);
    MeterBatches batches = new MeterBatches(heap);
    for (Md5 meter : meters) {
      MeterHistory history = new MeterHistory(reader, meter, heap).want(utcDays);
      batches.add(
          List.of(history),
          0,
          () ->
              daysOf(history, utcDays, snapshot, clock).stream()
                  .forEach(day -> read.counts.merge(day, 1, Integer::sum)));
    }
    batches.finish();
    return read;
  }

  /** A register at midnight closes the day before, unless its meter is read once a day. */
  private static DaySet daysOf(
      MeterHistory history, DaySet utcDays, Snapshot snapshot, ZoneClock clock) {
    DaySet days = new DaySet();
    long previous = Span.ALWAYS.start();
    for (int day : utcDays.stream().toArray()) {
      for (Layer layer : history.layers(day)) {
        Series values = layer.countsIn(snapshot) ? layer.values() : new Series(0);
        for (int at = 0; at < values.size(); at++) {
          long time = values.time(at);
          boolean closes = time - previous < MOST_OF_A_DAY && values.hasRegister(at);
          if (time != previous) {
            days.add(clock.dayOf(Horizon.timeOf(time, closes)));
          }
          previous = time;
        }
      }
    }
    return days;
  }

  public int on(int day) {
    return counts.getOrDefault(day, 0);
  }
}
