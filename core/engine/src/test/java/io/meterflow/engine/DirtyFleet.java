package io.meterflow.engine;

import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterDelivery;
import io.meterflow.engine.history.Origin;
import io.meterflow.meters.Decimals;
import io.meterflow.meters.Scale;
import io.meterflow.meters.Series;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Deliveries that come late, twice, corrected, withdrawn and out of order, and the values that
 * count.
 */
final class DirtyFleet {
  static final List<String> METERS =
      IntStream.range(0, 10).mapToObj(number -> "M" + number).toList();
  static final int FIRST_DAY = (int) LocalDate.of(2023, 12, 10).toEpochDay();

  /** Long enough that a window holds only a part of it. */
  static final int DAYS = 200;

  final MemoryStore store;

  private final Random random;
  private final boolean registers;
  private final Scale scale;

  /** How many steps a stated period is long, which may run backwards and overlap others. */
  private final int periods;

  /** What each landing day, and then each ingest, has of each meter. */
  private final SortedMap<Long, Map<String, Series>> deliveries = new TreeMap<>();

  DirtyFleet(Random random, MemoryStore.Clock clock, boolean registers) {
    this.random = random;
    this.registers = registers;
    store = new MemoryStore(clock);
    periods = List.of(1, -1, 7).get(random.nextInt(3));
    scale = random.nextInt(3) == 0 ? new Scale("", 0.001, 20_000) : Scale.NONE;
  }

  /** A delivery of some meters' values for some days. Doing it again has the same effect. */
  MeterBatches.Work next(int meters, int days) {
    int first = random.nextInt(DAYS - days + 1);
    Map<String, Series> values = new TreeMap<>();
    for (int meter : random.ints(0, METERS.size()).distinct().limit(meters).toArray()) {
      Series series = values(meter, first, days);
      if (series.size() > 0) {
        values.put(METERS.get(meter), series);
      }
    }

    if (random.nextInt(4) == 0) {

      return () -> ingest(values);
    }

    Origin day = Origin.landing(LocalDate.ofEpochDay(FIRST_DAY + random.nextInt(6)));
    Map<String, Series> same = deliveries.get(day.time());
    Map<String, Series> edition = same != null && random.nextInt(5) == 0 ? same : values;
    return () -> land(day, edition);
  }

  private Series values(int meter, int firstDay, int days) {
    Series series = new Series();
    long step = 3600L * List.of(7, 7, 11, 26, 7, 200, 7, 7, 30, 5).get(meter) + 60;
    long start = (FIRST_DAY + firstDay) * 86_400L;
    int zeros = 0;
    double offset = 0;
    for (long slot = start / step + 1; slot * step < start + days * 86_400L; slot++) {
      double level = 5000 + (slot - FIRST_DAY * 86_400L / step) * 2.5 + random.nextInt(25) / 10.0;
      // Some meters are clean for weeks on end, and some never are.
      switch (random.nextInt(meter % 2 == 0 ? 60 : 900)) {
        case 0 -> zeros = random.nextInt(1, 40);
        case 1 -> level += 9000;
        case 2 -> level = random.nextInt(4000);
        case 3 -> offset = -random.nextInt(5000);
        case 4 -> level = 9_999_999;
        case 5 -> slot += random.nextInt(40);
        default -> {}
      }
      double register = Decimals.round(zeros-- > 0 ? 0 : level + offset, 9);
      if (slot * step >= start + days * 86_400L) {
        break;
      }
      if (!registers || meter >= 8 || meter == 5 || (meter == 6 && random.nextInt(3) > 0)) {
        double amount = meter == 2 ? random.nextFloat() : random.nextInt(30) / 10.0;
        series.add(slot * step, Double.NaN, level > 14_000 ? register : amount);
        series.set(Series.Attribute.PERIOD, series.size() - 1, meter == 5 ? step * periods : 0);
      } else if (random.nextInt(12) > 0) {
        series.add(slot * step, register, meter == 1 ? 2.5 : Double.NaN);
      }
    }
    series.setScale(0, series.size(), scale);
    return series;
  }

  private void ingest(Map<String, Series> values) throws IOException, InterruptedException {
    store.ingest(
        stamp -> parts(new TreeMap<>(), new Origin(Origin.Kind.INGEST, stamp), values, false));
    deliveries.put(
        Math.max(Long.MAX_VALUE / 2, deliveries.isEmpty() ? 0 : deliveries.lastKey() + 1), values);
  }

  private void land(Origin day, Map<String, Series> values)
      throws IOException, InterruptedException {
    Map<String, Series> replaced = deliveries.getOrDefault(day.time(), Map.of());
    store.ingest(stamp -> parts(parts(new TreeMap<>(), day, replaced, true), day, values, false));
    deliveries.put(day.time(), values);
  }

  private static Map<String, List<MeterDelivery.Part>> parts(
      Map<String, List<MeterDelivery.Part>> parts,
      Origin origin,
      Map<String, Series> values,
      boolean replaced) {
    values.forEach(
        (serial, series) ->
            parts
                .computeIfAbsent(serial, absent -> new ArrayList<>())
                .add(new MeterDelivery.Part(origin, series, replaced)));
    return parts;
  }

  /** Each meter's values from the files that count, where the later file wins. */
  Map<String, Series> fromFiles() {
    Map<String, Series> all = new HashMap<>();
    for (String serial : METERS) {
      SortedMap<Long, Consumer<Series>> winners = new TreeMap<>();
      for (Map<String, Series> delivery : deliveries.values()) {
        Series file = delivery.getOrDefault(serial, new Series());
        IntStream.range(0, file.size())
            .forEach(at -> winners.put(file.time(at), series -> series.add(file, at)));
      }
      Series series = new Series();
      winners.values().forEach(value -> value.accept(series));
      all.put(serial, series);
    }
    return all;
  }
}
