package io.meterflow.ingest;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.RegisterEvent;
import io.meterflow.meters.Registers;
import io.meterflow.tables.readings.Reading;
import io.meterflow.tables.readings.ReadingCells;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a meter's stored readings should become when new ones arrive, in whatever order.
 * Lists are in time order. A given reading's difference is the stated one, or NaN. One that is
 * absent withdraws the stored reading.
 */
final class MeterMerge {
  /** The rules for a register that falls look a week away. A day more covers the edges. */
  static final long REACH_SECONDS = Duration.ofDays(8).toSeconds();

  /** They also look three readings away. */
  private static final int REACH_READINGS = 4;

  /**
   * A reading as both tables should have it.
   *
   * @param given whether it is of the input, not a stored neighbour
   * @param stored what the table by meter has now
   */
  record Wanted(
      Reading reading,
      boolean given,
      ReadingCells.@Nullable Stored stored,
      @Nullable RegisterEvent event) {
    /** Whether the table by meter must change. */
    boolean differs() {
      return stored == null ? !reading.isAbsent() : !stored.holds(reading);
    }
  }

  private record Entry(@Nullable Reading given, ReadingCells.@Nullable Stored stored) {
    Reading latest() {
      return given != null ? given : requireNonNull(stored).reading();
    }
  }

  private final Registers registers;
  private final List<Entry> entries = new ArrayList<>();
  private final long firstWithdrawal;

  MeterMerge(Registers registers, List<Reading> given, List<ReadingCells.Stored> stored) {
    this.registers = registers;
    firstWithdrawal =
        given.stream()
            .filter(Reading::isAbsent)
            .mapToLong(Reading::time)
            .findFirst()
            .orElse(Long.MAX_VALUE);
    for (int own = 0, old = 0; own < given.size() || old < stored.size(); ) {
      int order =
          own == given.size()
              ? 1
              : old == stored.size()
                  ? -1
                  : Long.compare(given.get(own).time(), stored.get(old).reading().time());
      entries.add(
          new Entry(order <= 0 ? given.get(own++) : null, order >= 0 ? stored.get(old++) : null));
    }
  }

  /**
   * Whether the meter's older readings can matter. They cannot if it has no registers, or if those
   * here only rise and start well before the input.
   */
  boolean needsOlderReadings() {
    if (entries.stream()
        .allMatch(
            entry ->
                Double.isNaN(entry.latest().register())
                    && (entry.stored == null || Double.isNaN(entry.stored.reading().register())))) {
      return false;
    }
    double level = Double.MIN_VALUE;
    for (int at = 0; at < entries.size(); at++) {
      Entry entry = entries.get(at);
      boolean setAside = entry.stored != null && Float.isNaN(entry.stored.reading().difference());
      if (setAside
          || !(entry.latest().register() >= level)
          || (at < REACH_READINGS && entry.given != null)) {
        return true;
      }
      level = entry.latest().register();
    }
    return false;
  }

  /**
   * The given readings, and the stored ones that they bear on. Other stored readings stay as they
   * are, whoever wrote them.
   */
  List<Wanted> wanted() {
    RegisterEvent[] events = new RegisterEvent[entries.size()];
    float[] after = differences(this::toDerive, events);
    float[] before =
        differences(entry -> entry.stored == null ? null : entry.stored.reading(), null);
    // An ingest that died may have stored a reading and not its neighbour.
    float[] without = differences(entry -> entry.given == null ? entry.latest() : null, null);
    List<Wanted> wanted = new ArrayList<>();
    boolean followsGiven = false;
    for (int at = 0; at < entries.size(); at++) {
      Entry entry = entries.get(at);
      Reading reading = entry.latest();
      boolean hasRegister = !Double.isNaN(reading.register());
      if (entry.given != null
          || (followsGiven && hasRegister)
          || Float.compare(after[at], before[at]) != 0
          || Float.compare(after[at], without[at]) != 0) {
        wanted.add(
            new Wanted(
                new Reading(reading.time(), reading.register(), after[at]),
                entry.given != null,
                entry.stored,
                events[at]));
      }
      followsGiven =
          entry.given != null || (followsGiven && (!hasRegister || Float.isNaN(after[at])));
    }
    return wanted;
  }

  /**
   * A reading that is first only because those before it have expired keeps its stored difference.
   * One that is first because they were withdrawn does not.
   */
  private Reading toDerive(Entry entry) {
    Reading latest = entry.latest();
    if (latest.time() > firstWithdrawal && !Double.isNaN(latest.register())) {
      return entry.given != null
          ? latest
          : new Reading(latest.time(), latest.register(), Float.NaN);
    }
    boolean sameAsStored =
        entry.given != null
            && entry.stored != null
            && Float.isNaN(entry.given.difference())
            && entry.given.register() == entry.stored.reading().register();
    return sameAsStored ? requireNonNull(entry.stored).reading() : latest;
  }

  /** The differences of the entries that a view keeps, at the entries' indexes. */
  private float[] differences(
      Function<Entry, @Nullable Reading> view, RegisterEvent @Nullable [] events) {
    MeterSeries series = new MeterSeries();
    IntArrayList indexes = new IntArrayList();
    for (int at = 0; at < entries.size(); at++) {
      Reading reading = view.apply(entries.get(at));
      if (reading != null && !reading.isAbsent()) {
        series.add(reading.time(), reading.register(), reading.difference());
        indexes.add(at);
      }
    }
    registers.derive(
        series,
        (reading, event) -> {
          if (events != null) {
            events[indexes.getInt(reading)] = event;
          }
        });
    float[] differences = new float[entries.size()];
    Arrays.fill(differences, Float.NaN);
    for (int reading = 0; reading < series.size(); reading++) {
      differences[indexes.getInt(reading)] = (float) series.difference(reading) + 0f;
    }
    return differences;
  }
}
