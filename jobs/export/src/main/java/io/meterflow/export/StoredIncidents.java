package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.migration.OldReadings;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.IncidentFinder;
import io.meterflow.meters.Incidents;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterPass;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.results.IncidentFiles;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the members' leaks and gaps in the store, or in format 1 until that is migrated. */
final class StoredIncidents {

  private static final int GROWTH = 4;

  private final Membership membership;
  private final DayRange days;
  private final MemberSpans spans;
  private final IncidentFinder finder;
  private final MeterPass pass = new MeterPass(false);
  private final Map<ZoneId, CellReader> readers = new HashMap<>();
  private final Map<ZoneId, DaySet> unread = new HashMap<>();
  private Snapshot snapshot = OldReadings.SNAPSHOT;
  private long latestReading = Span.PLAUSIBLE.start();

  private StoredIncidents(Membership membership, DayRange days, int leakHours) {
    this.membership = membership;
    this.days = days;
    spans = new MemberSpans(membership, days);
    finder = new IncidentFinder(leakHours);
  }

  /** Empty unless Meterflow has aggregated the groups' zones. All members would look silent. */
  static Optional<StoredIncidents> find(
      Store store, Membership membership, DayRange days, int leakHours) throws IOException {
    StoredIncidents found = new StoredIncidents(membership, days, leakHours);
    List<ZoneId> zones = membership.groups().stream().map(Group::zone).distinct().toList();
    if (store.isEmpty()) {
      Map<ZoneId, OldReadings> old = OldReadings.find(store.tables());
      old.keySet().retainAll(zones);
      old.forEach(
          (zone, readings) -> {
            found.readers.put(zone, readings);
            found.unread.put(zone, readings.ledger().stale());
            found.latestReading = Math.max(found.latestReading, readings.ledger().latestReading());
          });
    } else if (new GroupStates(store).any()) {
      StoreCells cells = new StoreCells(store.tables(), store.commits());
      zones.forEach(zone -> found.readers.put(zone, cells));
      found.snapshot = store.commits().snapshot();
      found.latestReading =
          cells.latestTime(
              zones.stream().mapToLong(zone -> found.spans.in(zone).end()).max().orElseThrow());
    }
    return found.readers.keySet().containsAll(zones) ? Optional.of(found) : Optional.empty();
  }

  long latestReading() {
    return latestReading;
  }

  void write(IncidentFiles files, Console console) throws IOException, InterruptedException {
    long heap = Runtime.getRuntime().maxMemory();
    MeterBatches batches = new MeterBatches(heap);

    SortedMap<String, Incidents> found = new TreeMap<>();
    // In the order of the store, so that a batch is one stretch of it.
    for (Map.Entry<Md5, String> member :
        membership.serials().stream()
            .collect(Collectors.toMap(Md5::of, serial -> serial, (one, other) -> one, TreeMap::new))
            .entrySet()) {
      ZoneId zone = spans.zoneOf(member.getValue());
      CellReader reader = requireNonNull(readers.get(zone));
      Span span = spans.in(zone);
      MeterHistory history =
          new MeterHistory(reader, member.getKey(), heap).wantAround(span.utcDays().widenedBy(1));
      batches.add(
          List.of(history),
          0,
          () -> found.put(member.getValue(), find(history, span, reader.storedDays().first())));
    }
    batches.finish();
    for (Map.Entry<String, Incidents> member : found.entrySet()) {
      files.write(member.getKey(), member.getValue());
    }
    unread.forEach((zone, stale) -> warnOfUnreadDays(zone, stale, console));
  }

  /** A leak or a gap may have begun on any earlier day. */
  private Incidents find(MeterHistory history, Span span, int firstStoredDay) {
    for (long back = Duration.ofDays(1).toSeconds(); ; back *= GROWTH) {
      Span read = new Span(span.start() - back, span.end());
      Series consumption = history.consumption(read, snapshot, pass);
      if (Span.utcDayOf(read.start()) < firstStoredDay
          || !finder.needsEarlierReadings(consumption, span)) {
        return finder.find(consumption, span);
      }
    }
  }

  private void warnOfUnreadDays(ZoneId zone, DaySet stale, Console console) {
    DaySet missed = stale.and(DaySet.of(DaySet.FIRST, days.lastBucket(Granularity.DAY)));
    if (!missed.isEmpty()) {
      console.warn(
          "The readings of "
              + Words.counted(missed.size(), "day")
              + " from "
              + missed.ranges().get(0).first()
              + " ("
              + zone
              + ") have not been aggregated, so leaks and gaps that reach into them may be wrong."
              + " Run 'meterflow aggregate --tables readings'.");
    }
  }
}
