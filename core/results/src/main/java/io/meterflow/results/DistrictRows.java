package io.meterflow.results;

import io.meterflow.meters.Block;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.meters.alerts.AlertRules;
import io.meterflow.meters.balance.Balance;
import io.meterflow.meters.balance.NightAlarm;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes balance.csv, and watches each district's nights. A group's hours must come before its
 * days, each in order.
 */
public final class DistrictRows implements Closeable {
  private static final List<Granularity> FROM_DAYS =
      List.of(Granularity.WEEK, Granularity.MONTH, Granularity.YEAR);

  private final Rows rows;
  private final Excerpts excerpts;
  private final DayRange days;
  private final AlertRules rules;
  private final BiConsumer<Group, Alert> alerts;
  private final DaySet watched;
  private final SortedMap<Integer, NightFlow> nights = new TreeMap<>();
  private final SortedMap<Integer, Balance> byDay = new TreeMap<>();
  private @Nullable Group group;

  /** It writes the buckets that overlap some days. */
  public DistrictRows(
      Rows rows,
      Excerpts excerpts,
      DayRange days,
      AlertRules rules,
      BiConsumer<Group, Alert> alerts) {
    this.excerpts = excerpts;
    this.rows = rows;
    this.days = days;
    this.rules = rules;
    this.alerts = alerts;
    watched = nightsFor(days);
  }

  /** The days whose night hours it needs. */
  public static DaySet nightsFor(DayRange days) {
    return DaySet.of(
        days.firstBucket(Granularity.DAY) - NightAlarm.DAYS_BEFORE,
        days.lastBucket(Granularity.DAY));
  }

  /** The days whose balances it needs. */
  public static DaySet daysFor(DayRange days) {
    return DaySet.of(days)
        .widenedTo(Granularity.WEEK)
        .or(DaySet.of(days).widenedTo(Granularity.YEAR));
  }

  /** That of an hour or a day of a district. */
  static Optional<Balance> balance(
      @Nullable DatedMembers dated, Block block, GroupStatistics statistics, int slot) {
    if (dated == null || !dated.hasInflow() || block.granularity().compareTo(Granularity.DAY) > 0) {
      return Optional.empty();
    }
    int day = block.granularity().firstDayOf(block.bucketAt(slot));
    return Balance.of(statistics.sums(slot), dated.customers(day, day), dated.bulkMeters(day, day));
  }

  public void add(Group owner, DatedMembers dated, Block block, GroupStatistics statistics)
      throws IOException {
    for (int slot = 0; slot < Block.SIZE; slot++) {
      Optional<Balance> balance =
          statistics.has(slot) ? balance(dated, block, statistics, slot) : Optional.empty();
      if (balance.isPresent()) {
        add(owner, block.granularity(), block.bucketAt(slot), balance.get());
      }
    }
  }

  /** Takes an hour or a day. */
  public void add(Group owner, Granularity granularity, int bucket, Balance balance)
      throws IOException {
    if (!owner.equals(group)) {
      finishGroup();
      group = owner;
    }
    write(owner, granularity, bucket, balance, granularity == Granularity.DAY ? 1 : 0);
    if (granularity == Granularity.DAY) {
      byDay.put(bucket, balance);
    } else if (NightFlow.covers(bucket) && watched.contains(granularity.firstDayOf(bucket))) {
      NightFlow night =
          new NightFlow(bucket, balance.consumption(), balance.missing(), Optional.of(balance));
      nights.merge(night.day(), night, NightFlow::orLower);
    }
  }

  /** Longer buckets add up days, so that a day which lacks its inflow cannot pass for a gain. */
  private void finishGroup() throws IOException {
    if (group == null) {
      return;
    }
    for (Granularity granularity : FROM_DAYS) {
      SortedMap<Integer, List<Balance>> buckets = new TreeMap<>();
      byDay.forEach(
          (day, balance) ->
              buckets
                  .computeIfAbsent(granularity.firstBucketOf(day), any -> new ArrayList<>())
                  .add(balance));
      for (Map.Entry<Integer, List<Balance>> bucket : buckets.entrySet()) {
        List<Balance> counted = bucket.getValue();
        if (counted.stream().anyMatch(Balance::whole)) {
          counted.removeIf(day -> !day.whole());
        }
        Balance sum = counted.stream().reduce(Balance::plus).orElseThrow();
        write(group, granularity, bucket.getKey(), sum, counted.size());
      }
    }
    NightAlarm alarm = new NightAlarm(rules);
    nights.values().forEach(alarm::add);
    for (Alert alert : alarm.alerts(days.firstBucket(Granularity.DAY), group.zone())) {
      alerts.accept(group, alert);
    }
    nights.clear();
    byDay.clear();
  }

  private void write(Group owner, Granularity granularity, int bucket, Balance balance, int counted)
      throws IOException {
    if (bucket >= days.firstBucket(granularity) && bucket <= days.lastBucket(granularity)) {
      rows.cells(
              rows.encode(
                  owner.type().name(),
                  owner.key(),
                  owner.areaKey(),
                  granularity.name(),
                  granularity.startOf(bucket).toString()))
          .number(balance.inflow())
          .number(balance.outflow())
          .number(balance.consumption())
          .number(balance.missing())
          .number(balance.loss())
          .number(balance.lossShare())
          .whole(counted)
          .endRow();
      excerpts.balance(owner, granularity, bucket, balance, counted);
    }
  }

  @Override
  public void close() throws IOException {
    try (rows) {
      finishGroup();
      excerpts.flush();
    }
  }
}
