package io.meterflow.aggregate.tables;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Group;
import io.meterflow.meters.Span;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateSweeper;
import io.meterflow.tables.readings.DayFinder;
import io.meterflow.tables.readings.Partition;
import io.meterflow.tables.readings.ReadingsProbe;
import io.meterflow.tables.state.ChangeWindow;
import io.meterflow.tables.state.DayLedger;
import io.meterflow.tables.state.DayLedger.Totals;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.TimeRange;

/** Brings the ledgers of changed days up to date, and works out what a run must do in each zone. */
final class Planner {
  private static final int NAMED_RANGES = 5;

  private final TableRun run;
  private final TableRequest request;
  private final List<Partition> partitions;
  private final GroupProgress progress;
  private final Console console;
  private final Map<ZoneId, DayLedger> ledgers;

  /** For forecasts, the ledgers of their readings. */
  private final Map<ZoneId, DayLedger> readings;

  Planner(
      TableRun run,
      TableRequest request,
      List<Partition> partitions,
      GroupProgress progress,
      Optional<StateTable> compared,
      Console console)
      throws IOException {
    this.run = run;
    this.request = request;
    this.partitions = partitions;
    this.progress = progress;
    this.console = console;
    ledgers = DayLedger.loadAll(run.state());
    readings = compared.isPresent() ? DayLedger.loadAll(compared.get()) : Map.of();
  }

  DayLedger ledger(ZoneId zone) {
    return requireNonNull(ledgers.get(zone));
  }

  /** When this returns, all that is due is on record, so a run that dies leaves it to the next. */
  List<ZonePlan> plan(List<ZoneId> zones, ColumnFamilyDescriptor rawFamily) throws IOException {
    long searchedAt = run.state().serverTime();
    findChanges(zones);
    ReadingsProbe raw = new ReadingsProbe(run.tables(), partitions);
    List<ZonePlan> plans = new ArrayList<>();
    for (ZoneId zone : zones) {
      plans.add(plan(ledger(zone), new Erosion(raw, ledger(zone), rawFamily, searchedAt)));
    }
    run.lock().check();
    save();
    ChangeWindow.advance(run.state(), searchedAt, run.stamp());
    return plans.stream().filter(plan -> !plan.covered().isEmpty()).toList();
  }

  void save() throws IOException {
    for (DayLedger ledger : ledgers.values()) {
      ledger.save(run.state(), run.stamp());
    }
  }

  /**
   * Changes go into the ledger of every zone, since a deletion can be compacted away before that
   * zone's next run.
   */
  private void findChanges(List<ZoneId> zones) throws IOException {
    Duration overlap =
        Duration.ofSeconds(
            request
                .settings()
                .get("meterflow.changes.overlap-s", Parsers.wholeNumber(0, Integer.MAX_VALUE)));
    List<TimeRange> unseen = ChangeWindow.open(run.state(), overlap);
    Map<ZoneId, DaySet> changed =
        new HashMap<>(DayFinder.changed(run.tables(), partitions, ledgers.keySet(), unseen));
    List<ZoneId> fresh = zones.stream().filter(zone -> !ledgers.containsKey(zone)).toList();
    changed.putAll(DayFinder.withReadings(run.tables(), partitions, fresh, Span.PLAUSIBLE));
    changed.forEach(
        (zone, days) -> {
          DayLedger ledger = ledgers.computeIfAbsent(zone, DayLedger::new);
          days.stream().forEach(day -> ledger.markChanged(day, run.stamp()));
        });
  }

  private ZonePlan plan(DayLedger ledger, Erosion erosion) throws IOException {
    ZoneId zone = ledger.zone();
    if (request.days().isPresent()) {
      markInterval(ledger, request.days().get());
    }
    ledger.follow(readings.getOrDefault(zone, new DayLedger(zone)), run.stamp());
    accountForMovedGroups(ledger);
    accountForNewGroups(ledger);
    DaySet covered = covered(ledger);
    DaySet needed = ZonePlan.needed(covered);
    DaySet reread = new DaySet();
    // A leak or a gap may have begun in any earlier year. DAIAD's job is not asked for those.
    int historyEnd =
        request.dataset() == Dataset.READINGS && !isDaiadJob()
            ? covered.stream().max().orElse(Integer.MIN_VALUE)
            : Integer.MIN_VALUE;
    for (int day :
        ledger
            .where(any -> true)
            .filter(known -> needed.contains(known) || known < historyEnd)
            .stream()
            .toArray()) {
      Totals totals = ledger.get(day).totals();
      if (totals != Totals.STALE && !covered.contains(day)) {
        continue;
      }
      if ((request.allowEmpty() && covered.contains(day)) || !erosion.hasEroded(day)) {
        reread.add(day);
        if (totals == Totals.OUTLIVED || totals == Totals.LOST) {
          ledger.markChanged(day, run.stamp());
          ledger.mark(day, Totals.STALE);
        }
      } else if (totals != Totals.LOST) {
        ledger.mark(day, Totals.OUTLIVED);
      }
    }
    DaySet lost =
        ledger
            .where(day -> day.totals() == Totals.LOST)
            .filter(day -> needed.contains(day) && !reread.contains(day));
    warn(
        ledger
            .where(day -> day.totals() == Totals.OUTLIVED)
            .filter(day -> covered.contains(day) && !reread.contains(day)),
        zone,
        "are gone, in whole or in part. The totals and rows of those days are kept; --allow-empty"
            + " would replace them with what is left.");
    warn(
        lost,
        zone,
        "are gone, and no totals of them are kept. The rows of those days, and of their weeks,"
            + " months and years, are left as they are; ingest those days again, or use"
            + " --allow-empty to total without them.");
    return new ZonePlan(zone, covered, reread, lost);
  }

  /**
   * An explicit interval counts as changed, for other runs too: it may hold a deletion that no
   * search can find any more.
   */
  private void markInterval(DayLedger ledger, DayRange days) throws IOException {
    DaySet interval = DaySet.of(days);
    DaySet known = ledger.where(any -> true);
    DayFinder.withReadings(
            run.tables(), partitions, List.of(ledger.zone()), Span.of(days, ledger.zone()))
        .values()
        .forEach(known::addAll);
    known.filter(interval::contains).stream().forEach(day -> ledger.markChanged(day, run.stamp()));
  }

  /** A group that had another zone may have rows on days that have no readings in this one. */
  private void accountForMovedGroups(DayLedger ledger) throws IOException {
    AggregateSweeper rows = new AggregateSweeper(run.tables(), run.stamp());
    DaySet known = ledger.where(day -> day.totals() != Totals.LOST);
    for (Group mover : progress.movers(ledger.zone())) {
      DaySet orphans =
          rows.daysOf(AggregateKeys.of(mover)).days().filter(day -> !ledger.knows(day));
      for (int day : orphans.stream().toArray()) {
        // The other zone's midnight can leave one day over, beside days that are still there.
        if ((known.contains(day - 1) || known.contains(day + 1))
            && !orphans.contains(day - 1)
            && !orphans.contains(day + 1)) {
          ledger.markChanged(day, run.stamp());
        } else {
          ledger.mark(day, Totals.LOST);
        }
      }
    }
  }

  /**
   * New groups may have the rows of an earlier job, and the largest stands for them all. They lack
   * the days with no row, and those that have changed since that job last wrote.
   */
  private void accountForNewGroups(DayLedger ledger) throws IOException {
    Optional<Group> newcomer = progress.largestNewcomer(ledger.zone());
    if (newcomer.isEmpty()) {
      return;
    }
    AggregateSweeper.Written rows =
        new AggregateSweeper(run.tables(), run.stamp()).daysOf(AggregateKeys.of(newcomer.get()));
    rows.days().filter(day -> !ledger.knows(day)).stream()
        .forEach(day -> ledger.mark(day, Totals.LOST));
    DaySet lacked =
        ledger
            .where(day -> day.totals() == Totals.STALE || day.census().readings() > 0)
            .without(rows.days());
    if (!rows.days().isEmpty()) {
      DayFinder.changed(
              run.tables(),
              partitions,
              List.of(ledger.zone()),
              List.of(TimeRange.from(rows.newest())))
          .values()
          .forEach(lacked::addAll);
    }
    progress.noteLackedByNew(ledger.zone(), lacked.filter(ledger::knows));
  }

  private boolean isDaiadJob() {
    return request.settings().find(Settings.DAIAD_JOB).isPresent();
  }

  private DaySet covered(DayLedger ledger) {
    long upToDateAt = progress.upToDateAt(ledger.zone());
    DaySet changed = ledger.where(day -> day.changedAt() > upToDateAt);
    if (request.days().isPresent()) {
      changed.addAll(DaySet.of(request.days().get()));
      // DAIAD's job writes no more history than its interval asks for.
      return isDaiadJob() ? changed : changed.addAll(progress.lackedByAll(ledger.zone()));
    }
    boolean allDays = progress.needsAllDays(ledger.zone());
    return changed.addAll(
        ledger.where(
            day ->
                allDays
                    || (request.allowEmpty()
                        && (day.totals() == Totals.OUTLIVED || day.totals() == Totals.LOST))));
  }

  private void warn(DaySet days, ZoneId zone, String rest) {
    if (!days.isEmpty()) {
      console.warn("The raw rows of " + describe(days) + " (" + zone + ") " + rest);
    }
  }

  static String describe(DaySet days) {
    List<String> ranges = days.ranges().stream().map(DayRange::toString).toList();
    return Words.some(ranges, ranges.size(), NAMED_RANGES);
  }
}
