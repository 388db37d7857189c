package io.meterflow.pipeline.erasure;

import static java.util.Objects.requireNonNull;

import io.meterflow.daiad.mirror.ReadingRemover;
import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.engine.history.Removal;
import io.meterflow.engine.history.Removals;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.NamelessPart;
import io.meterflow.engine.plan.PointTotals;
import io.meterflow.engine.plan.Version;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Member;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Span;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.points.Installations;
import io.meterflow.meters.spreading.SpreadingReach;
import io.meterflow.runtime.command.Words;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.aggregates.RankRemover;
import io.meterflow.tables.store.RemovalRows;
import io.meterflow.tables.store.StoreLedger;
import io.meterflow.tables.store.StoreRemover;
import io.meterflow.tables.store.StoredMembers;
import io.meterflow.tables.store.StoredRules;
import io.meterflow.tables.store.ZoneDays;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.hbase.TableName;
import org.jspecify.annotations.Nullable;

/** An erasure's work on one dataset's tables. */
record TableErasure(StoredData data, Subject subject) {
  /**
   * Works out what must stay of the subject, and changes nothing.
   *
   * @param readings what forecasts are compared with
   */
  RemovalRows.Erasure plan(String id, Md5 key, ZoneId zone, Optional<StoredData> readings)
      throws IOException, InterruptedException {
    Map<String, Map<ZoneId, Map<Md5, Timeline<MemberRole>>>> roles = new HashMap<>();
    subject.points().forEach(point -> roles.put(point.name(), new HashMap<>()));
    data.forEachMember(
        (group, own, point, days) -> {
          if (roles.containsKey(point)) {
            roles
                .get(point)
                .computeIfAbsent(own, any -> new HashMap<>())
                .putIfAbsent(group, days.map(Member::role));
          }
        });
    RemovalRows.Erasure erasure = new RemovalRows.Erasure(id, new ArrayList<>(), new ArrayList<>());
    for (Subject.Point point : subject.points()) {
      long last = Span.ALWAYS.start();
      for (Map.Entry<String, List<Span>> meter : point.times().entrySet()) {
        LongSortedSet stored =
            Removal.of(data.history(meter.getKey()), DaySet.always(), any -> true).times();
        // Later readings are taken as usual.
        Span past =
            new Span(
                Span.ALWAYS.start(),
                stored.isEmpty() ? Span.ALWAYS.start() : stored.lastLong() + 1);
        last = Math.max(last, past.end());
        erasure
            .erased()
            .add(
                Removals.Erased.of(
                    key,
                    Md5.of(meter.getKey()),
                    meter.getValue().stream().map(past::and).toList(),
                    new DaySet()));
      }
      DaySet masked =
          point.isWhole() || last == Span.ALWAYS.start()
              ? new DaySet()
              : point
                  .days()
                  .and(
                      DaySet.of(
                          DaySet.FIRST,
                          new ZoneClock(zone).dayOf(last - Duration.ofHours(12).toSeconds())));
      erasure.erased().add(Removals.Erased.of(key, Md5.of(point.name()), List.of(), masked));
      for (Map.Entry<ZoneId, Map<Md5, Timeline<MemberRole>>> groups :
          requireNonNull(roles.get(point.name())).entrySet()) {
        erasure
            .parts()
            .add(
                NamelessPart.between(
                    groups.getKey(),
                    groups.getValue(),
                    totals(point, groups.getKey(), readings, null),
                    totals(point, groups.getKey(), readings, masked)));
      }
    }
    return erasure;
  }

  /** As a run would work them out now, or after an erasure that masks some days. */
  private HoursAndDays totals(
      Subject.Point point, ZoneId zone, Optional<StoredData> readings, @Nullable DaySet masked)
      throws IOException, InterruptedException {
    Rules rules = new StoredRules(data.store).find().orElse(Rules.DEFAULT);
    Md5 digest = Md5.of(point.name());
    FrozenDays frozen = new ZoneDays(data.store).frozen(zone);
    DaySet days =
        SpreadingReach.daysWithTotals(data.store.commits().knownDays(zone))
            .without(frozen.all())
            .without(data.cells.removals().erasedDays(digest))
            .without(masked == null ? new DaySet() : masked);
    StoredData compared = readings.orElse(data);
    PointTotals.Histories histories =
        new PointTotals.Histories(
            history(data, point, masked != null), data.store.commits().snapshot(),
            history(compared, point, masked != null),
                (readings.isPresent() ? compared.store.commits() : CommitLog.EMPTY).snapshot());
    int horizon =
        StoreLedger.versions(data.run.tables()).getOrDefault(zone, Version.NONE).horizon();
    MeterTotals ofFrozen =
        StoreRemover.frozenTotals(data.store, zone, digest)
            .on(frozen.totalled().without(masked == null ? new DaySet() : point.days()));
    return new PointTotals(data.dataset(), rules)
        .of(zone, days, histories, horizon)
        .totals()
        .plus(new HoursAndDays(MeterTotals.NONE, ofFrozen));
  }

  private static PointHistory history(StoredData of, Subject.Point point, boolean erased)
      throws IOException, InterruptedException {
    Installations meters = of.store.metersFile();
    Map<String, MeterHistory> histories = new HashMap<>();
    for (String serial : meters.serialsAt(point.name())) {
      histories.put(serial, erased ? of.removal(point, serial).rest() : of.history(serial));
    }
    return new PointHistory(point.name(), meters, serial -> requireNonNull(histories.get(serial)));
  }

  /** Erases, or only looks, and returns the lines of a report. It can be repeated. */
  List<String> run(RemovalRows.Erasure erasure, boolean dryRun)
      throws IOException, InterruptedException {
    TableSettings names = data.run.tables().settings();
    List<String> report = new ArrayList<>();
    long values = 0;
    if (!dryRun) {
      data.run.lock().check();
      RemovalRows.save(data.store, erasure);
    }
    try (StoreRemover store = new StoreRemover(data.run, data.store);
        ReadingRemover daiad = new ReadingRemover(data.run.tables(), store.stamp())) {
      for (Subject.Point point : subject.points()) {
        for (String serial : point.times().keySet()) {
          Removal removal = data.removal(point, serial);
          values += removal.times().size();
          if (!dryRun) {
            daiad.removeAll(Md5.of(serial), removal.times(), time -> point.takes(serial, time));
          }
        }
      }
      // DAIAD's tables go first, since the store says which of their cells to delete.
      daiad.flush();
      for (Subject.Point point : dryRun ? List.<Subject.Point>of() : subject.points()) {
        remove(point, store);
      }
      report.add(
          names.store()
              + ": "
              + Words.counted(values, "value")
              + (daiad.hasTables()
                  ? ", also in " + names.byTime() + " and " + names.byMeter()
                  : ""));
      for (Map.Entry<TableName, StoredMembers> table : data.members.entrySet()) {
        if (!dryRun) {
          table.getValue().rename(subject.placeholders(), subject::is, store.stamp());
        }
        if (data.run.tables().exists(table.getKey())) {
          long rows =
              new RankRemover(data.run.tables(), table.getKey())
                  .remove(
                      subject.words(),
                      (rank, days) -> subject.takes(rank.serial(), rank.user().key(), days),
                      dryRun ? OptionalLong.empty() : OptionalLong.of(store.stamp()));
          report.add(table.getKey() + ": places in the rankings of " + Words.counted(rows, "row"));
        }
      }
    }
    return report;
  }

  private void remove(Subject.Point point, StoreRemover store)
      throws IOException, InterruptedException {
    for (String serial : point.times().keySet()) {
      store.remove(Md5.of(serial), data.removal(point, serial));
      if (point.takesAllOf(serial)) {
        store.forget(Md5.of(serial));
      }
    }
    for (ZoneId zone : new ZoneDays(data.store).zones()) {
      store.dropTotals(zone, Md5.of(point.name()), point.days());
    }
    if (point.isWhole()) {
      store.dropFromMetersFiles(point.name());
    }
  }
}
