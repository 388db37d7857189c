package io.meterflow.pipeline.steps;

import io.meterflow.daiad.mirror.ReadingRemover;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Removal;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.TotalsState;
import io.meterflow.engine.plan.View;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Line;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.spreading.SpreadingReach;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.RemovalRows;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.StoreCells;
import io.meterflow.tables.store.StoreLedger;
import io.meterflow.tables.store.StoreRemover;
import io.meterflow.tables.store.ZoneDays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Deletes one dataset's old values from its tables. Their days are frozen first, so that a step
 * which dies loses no total.
 */
record ExpiredValues(TableRun run, Console console) {
  private static final int MOST_WAITING = 200;

  /** Returns the instant before which values are gone, unless it had to put that off. */
  OptionalLong deleteBefore(int firstKept) throws IOException, InterruptedException {
    Store store = Store.open(run.tables());
    ZoneDays zones = new ZoneDays(store);
    long before = Span.ALWAYS.end();
    for (ZoneId zone : StoreLedger.versions(run.tables()).keySet()) {
      if (!freeze(store, zones, zone, firstKept)) {
        return OptionalLong.empty();
      }
      before = Math.min(before, new ZoneClock(zone).startOf(firstKept));
    }
    StoreCells cells = new StoreCells(run.tables(), store.commits());
    if (before == Span.ALWAYS.end()) {
      return OptionalLong.empty();
    }
    if (before > cells.removals().expiredBefore()
        && cells.storedDays().overlaps(DaySet.FIRST, Span.utcDayOf(before - 1))) {
      delete(store, cells, before);
    }
    if (before > cells.removals().expiredBefore()) {
      RemovalRows.saveExpiry(store, before, run.state().nextStamp());
    }
    return OptionalLong.of(before);
  }

  private boolean freeze(Store store, ZoneDays zones, ZoneId zone, int firstKept)
      throws IOException {
    FrozenDays frozen = zones.frozen(zone);
    DaySet days =
        SpreadingReach.daysWithTotals(store.commits().knownDays(zone))
            .and(DaySet.of(DaySet.FIRST, firstKept - 1))
            .without(frozen.all());
    TotalsState totals = StoreLedger.totals(run.state(), new View(zone, false));
    DaySet unknown =
        totals
            .stale()
            .or(store.commits().changedSince(totals.version().own(), zone, true))
            .and(days);
    if (!unknown.isEmpty()) {
      console.warn(
          "No "
              + run.tables().settings().dataset().label()
              + " expire today, because the day totals of "
              + unknown
              + " ("
              + zone
              + ") are not current. Rerun those days.");
    } else if (!days.isEmpty()) {
      try (StoreRemover remover = new StoreRemover(run, store)) {
        remover.freeze(zone, days, frozen.totalled());
      }
      run.lock().check();
      zones.save(
          zone,
          new FrozenDays(frozen.totalled().or(days), frozen.lost()),
          Map.of(),
          run.state().nextStamp());
    }
    return unknown.isEmpty();
  }

  private void delete(Store store, StoreCells cells, long before)
      throws IOException, InterruptedException {
    long heap = Runtime.getRuntime().maxMemory();
    DaySet old = DaySet.of(cells.storedDays().first(), Span.utcDayOf(before - 1));
    Span span = new Span(Span.ofUtcDays(old.first(), old.first()).start(), before);
    Snapshot snapshot = store.commits().snapshot();
    long[] count = new long[1];
    Map<Md5, Removal> waiting = new HashMap<>();
    try (StoreRemover remover = new StoreRemover(run, store);
        ReadingRemover daiad = new ReadingRemover(run.tables(), remover.stamp())) {
      MeterBatches batches = new MeterBatches(heap);
      for (Md5 meter : cells.meters(0, Md5.PREFIXES).keySet()) {
        MeterHistory history = new MeterHistory(cells, meter, heap).wantAround(old);
        batches.add(
            List.of(history),
            0,
            () -> {
              LongSet kept =
                  stillNeeded(
                      PointHistory.of(history).forDifferences(span, snapshot, Rules.DEFAULT),
                      before);
              Removal removal =
                  Removal.of(history, old, time -> time < before && !kept.contains(time));
              daiad.remove(meter, removal.times());
              waiting.put(meter, removal);
              if (waiting.size() >= MOST_WAITING) {
                finish(waiting, daiad, remover);
              }
              count[0] += removal.times().size();
            });
      }
      batches.finish();
      finish(waiting, daiad, remover);
    }
    console.print(
        "Deleted " + Words.counted(count[0], "expired value") + " from " + store.name() + ".");
  }

  /** DAIAD's tables go first, since only the store says which of their cells to delete. */
  private static void finish(Map<Md5, Removal> waiting, ReadingRemover daiad, StoreRemover store)
      throws IOException {
    daiad.flush();
    for (Map.Entry<Md5, Removal> meter : waiting.entrySet()) {
      store.remove(meter.getKey(), meter.getValue());
    }
    waiting.clear();
  }

  /** Each channel's last good register, where its next step starts, or a period that runs on. */
  private static LongSet stillNeeded(MeterPass pass, long before) {
    LongSet times = new LongOpenHashSet();
    for (Line line : pass.lines()) {
      Series values = line.series();
      IntStream.iterate(values.indexFrom(before) - 1, at -> at >= 0, at -> at - 1)
          .filter(
              at ->
                  (values.hasRegister(at) || values.time(at) + values.period(at) > before)
                      && !Double.isNaN(values.difference(at)))
          .findFirst()
          .ifPresent(at -> times.add(values.time(at)));
    }
    return times;
  }
}
