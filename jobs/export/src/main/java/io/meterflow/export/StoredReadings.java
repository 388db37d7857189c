package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.migration.OldReadings;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.engine.history.StoredHorizon;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.readings.members.RuleSettings;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import io.meterflow.tables.store.StoredRules;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The readings behind an export: those of the store, or of format 1 until that is migrated. */
final class StoredReadings {
  private final Map<ZoneId, CellReader> readers = new HashMap<>();
  private final Map<ZoneId, DaySet> unread = new HashMap<>();
  private final Map<ZoneId, Integer> lastDays = new HashMap<>();
  private Snapshot snapshot = OldReadings.SNAPSHOT;
  private Rules rules = Rules.of(Rules.Booking.AT_READING);
  private Installations meters = Installations.NONE;
  private Horizon horizon = new Horizon(List.of());
  private long earliestReading = Span.PLAUSIBLE.end();
  private long latestReading = Span.PLAUSIBLE.start();

  private StoredReadings() {}

  /** Empty unless Meterflow has aggregated the groups' zones. All members would look silent. */
  static Optional<StoredReadings> find(
      Store store, Membership membership, ExportRequest request, Configuration conf)
      throws IOException, InterruptedException {
    StoredReadings found = new StoredReadings();
    List<ZoneId> zones = membership.groups().stream().map(Group::zone).distinct().toList();
    if (store.isEmpty()) {
      Map<ZoneId, OldReadings> old = OldReadings.find(store.tables());
      old.keySet().retainAll(zones);
      old.forEach(
          (zone, readings) -> {
            found.readers.put(zone, readings);
            found.unread.put(zone, readings.ledger().stale());
            found.earliestReading =
                Math.min(
                    found.earliestReading,
                    Span.ofUtcDays(readings.storedDays().first(), 0).start());
            found.latestReading = Math.max(found.latestReading, readings.ledger().latestReading());
          });
    } else if (new GroupStates(store).any()) {
      StoreCells cells = new StoreCells(store.tables(), store.commits());
      zones.forEach(zone -> found.readers.put(zone, cells));
      found.snapshot = store.commits().snapshot();
      found.rules =
          RuleSettings.read(
              request.settings(),
              new Places(conf, request.settings()).input(request.holidays()),
              new StoredRules(store).find().orElse(found.rules),
              conf);
      found.meters = found.rules.asDaiad() ? Installations.NONE : store.metersFile();
      StoredHorizon stored = cells.horizon();
      found.horizon = stored.horizon();
      found.latestReading = stored.latestReading();
      store.commits().touched().spans().stream()
          .findFirst()
          .ifPresent(first -> found.earliestReading = first.start());
    }
    return found.readers.keySet().containsAll(zones) ? Optional.of(found) : Optional.empty();
  }

  /** A point's history, with some days and those around them asked for. */
  PointHistory history(String point, ZoneId zone, DaySet days) {
    CellReader reader = requireNonNull(readers.get(zone));
    return new PointHistory(
            point,
            meters,
            serial -> new MeterHistory(reader, Md5.of(serial), Runtime.getRuntime().maxMemory()))
        .wantAround(days.widenedBy(1));
  }

  int firstDay(ZoneId zone) {
    return requireNonNull(readers.get(zone)).storedDays().first();
  }

  MeterPass forDifferences(PointHistory history, Span span) {
    return history.forDifferences(span, snapshot, rules);
  }

  Installations meters() {
    return meters;
  }

  HoursAndDays totals(PointHistory history, DaySet days, ZoneId zone) {
    ZoneClock clock = new ZoneClock(zone);
    HoursAndDays totals = HoursAndDays.NONE;
    for (DayRange piece : history.pieces(days.without(history.erasedDays()))) {
      Span span = Span.of(piece, zone);
      totals =
          totals.plus(
              history
                  .forTotals(span, snapshot, rules, clock, horizon(zone))
                  .totals(clock, horizon(zone), span)
                  .on(DaySet.of(piece)));
    }
    return totals;
  }

  /** The last day on which silences are estimated. */
  int horizon(ZoneId zone) {
    return rules.spreads() ? lastDays.computeIfAbsent(zone, horizon::lastDay) : DaySet.FIRST;
  }

  Rules rules() {
    return rules;
  }

  /** From the earliest reading to the latest. */
  Span known() {
    return new Span(earliestReading, latestReading);
  }

  long latestReading() {
    return latestReading;
  }

  void warnOfUnreadDays(DayRange days, Console console) {
    unread.forEach(
        (zone, stale) -> {
          DaySet missed = stale.and(DaySet.of(DaySet.FIRST, days.lastBucket(Granularity.DAY)));
          if (!missed.isEmpty()) {
            console.warn(
                "The readings of "
                    + Words.counted(missed.size(), "day")
                    + " from "
                    + missed.ranges().get(0).first()
                    + " ("
                    + zone
                    + ") have not been aggregated, so leaks and gaps that reach into them may be"
                    + " wrong. Run 'meterflow aggregate --tables readings'.");
          }
        });
  }
}
