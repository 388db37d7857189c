package io.meterflow.daiad.imports;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.layout.DayFinder;
import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.ReadingsProbe;
import io.meterflow.daiad.mirror.MirrorState;
import io.meterflow.engine.history.Commit;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreUpdate;
import io.meterflow.tables.store.ZoneDays;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.Counters;

/**
 * Reads into the store what others have written to, or deleted from, the table by time. Changes are
 * found by the timestamps of cells.
 */
public final class Import {
  private static final int METERS_SAMPLED = 50_000;

  /**
   * What a run asks for beside the changes.
   *
   * @param zones those whose days it compares, beside those of earlier runs
   * @param days the days to compare in any case
   * @param allowEmpty whether, on those days or else on all, readings whose raw rows have expired
   *     leave the store too
   */
  public record Request(Collection<ZoneId> zones, Optional<DaySet> days, boolean allowEmpty) {
    public static Request ofChanges(ZoneId zone) {
      return new Request(List.of(zone), Optional.empty(), false);
    }
  }

  private final TableRun run;
  private final Store store;
  private final Settings settings;
  private final Console console;
  private final List<Partition> partitions;

  public Import(TableRun run, Store store, Settings settings, Console console) throws IOException {
    this.run = run;
    this.store = store;
    this.settings = settings;
    this.console = console;
    partitions = Partition.of(run.tables(), console);
  }

  /** Returns whether it changed the difference of a delivered reading. */
  public boolean run(Request request, boolean mirrored) throws IOException, InterruptedException {
    long searchedAt = run.state().serverTime();
    Set<ZoneId> zones = new ZoneDays(store).zones();
    zones.addAll(request.zones());
    List<Long> ownStamps = MirrorState.of(store).ownStamps();
    Map<ZoneId, DaySet> days =
        DayFinder.changed(
            run.tables(), partitions, zones, ChangeWindow.open(run.state(), settings, ownStamps));
    DaySet asked =
        request.days().orElseGet(() -> request.allowEmpty() ? DaySet.always() : new DaySet());
    for (ZoneId zone : request.zones()) {
      requireNonNull(days.get(zone)).addAll(asked.and(withReadings(zone, asked)));
    }
    boolean changedDelivered = false;
    if (days.values().stream().anyMatch(some -> !some.isEmpty())) {
      StoreUpdate update = new StoreUpdate(run, store, Commit.Kind.IMPORT);
      ImportPlan plan =
          new ImportPlan(
              run.tables().settings(), partitions, days, Map.of(), Map.of(), mirrored, ownStamps);
      Step first = step(update, plan);
      ImportPlan withdrawals =
          withdrawals(plan, first.days, request.allowEmpty() ? asked : new DaySet());
      changedDelivered = first.changedDelivered;
      if (!withdrawals.times().isEmpty()) {
        changedDelivered |= step(update, withdrawals).changedDelivered;
      }
      update.commit();
    }
    ChangeWindow.advance(run.state(), searchedAt);
    return changedDelivered;
  }

  private DaySet withReadings(ZoneId zone, DaySet asked) throws IOException {
    DaySet found = store.commits().knownDays(zone);
    for (DayRange range : asked.without(found).and(DaySet.of(DayRange.ALWAYS)).ranges()) {
      DayFinder.withReadings(run.tables(), partitions, List.of(zone), Span.of(range, zone))
          .values()
          .forEach(found::addAll);
    }
    return found;
  }

  /** What one job found. */
  public record Step(DayComparisons days, boolean changedDelivered) {}

  /** Compares the plan's days, and writes the new cells. */
  public Step step(StoreUpdate update, ImportPlan plan) throws IOException, InterruptedException {
    Counters counters = ImportJob.run(run, update, plan, meters());
    DayComparisons days = DayComparisons.read(run.workspace().conf(), update.output());
    update.write(counters);
    long unusable = counters.findCounter(ImportJob.Count.UNUSABLE_CELLS).getValue();
    if (unusable > 0 && plan.withdrawn().isEmpty()) {
      console.warn(
          "Left out "
              + Words.counted(unusable, "stored difference")
              + " that held no finite float32.");
    }
    return new Step(
        days, counters.findCounter(ImportJob.Count.METERS_WITH_CHANGED_DELIVERIES).getValue() > 0);
  }

  /** About how many meters the table has: those of the store, or else those of its newest rows. */
  private long meters() throws IOException {
    return store.isEmpty()
        ? new ReadingsProbe(run.tables(), partitions).meters(METERS_SAMPLED)
        : store.commits().meters();
  }

  /** The plan that takes deleted readings out of the store. Those that have expired stay. */
  private ImportPlan withdrawals(ImportPlan plan, DayComparisons compared, DaySet anyway)
      throws IOException {
    Map<ZoneId, DaySet> withdrawn = new HashMap<>();
    Map<ZoneId, DaySet> expired = new HashMap<>();
    Expiry expiry = null;
    for (Map.Entry<ZoneId, DaySet> days : plan.days().entrySet()) {
      ZoneId zone = days.getKey();
      Map<Integer, DayComparison> lacking = new TreeMap<>(compared.in(zone));
      lacking
          .entrySet()
          .removeIf(
              day ->
                  day.getValue().newestMissing() == 0 || !days.getValue().contains(day.getKey()));
      if (!lacking.isEmpty()) {
        expiry = expiry == null ? new Expiry(run, partitions) : expiry;
        DaySet gone =
            expiry.expired(zone, lacking, store.commits().knownDays(zone)).without(anyway);
        expired.put(zone, gone);
        withdrawn.put(zone, days.getValue().filter(lacking::containsKey).without(gone));
        if (!gone.isEmpty()) {
          console.warn(
              "The raw rows of "
                  + gone
                  + " ("
                  + zone
                  + ") are gone, in whole or in part."
                  + " The store keeps those readings; --allow-empty would withdraw them.");
        }
      }
    }
    return new ImportPlan(
        plan.tables(),
        partitions,
        withdrawn,
        withdrawn,
        expired,
        plan.mirrored(),
        plan.ownStamps());
  }
}
