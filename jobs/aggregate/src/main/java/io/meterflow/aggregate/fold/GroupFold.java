package io.meterflow.aggregate.fold;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.MemberTotals;
import io.meterflow.meters.Membership;
import io.meterflow.meters.MeterErrors;
import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.ZoneClock;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/* Folds meters' totals into partial statistics of their groups. The largest groups have running
 * statistics. For the others it holds a batch of meters, so its memory grows neither with the input
 * nor with the groups.
 */
public final class GroupFold {
  private static final long LARGEST_BATCH_BYTES = 48L << 20;
  private static final int BYTES_PER_TOTAL = Integer.BYTES + Double.BYTES;
  private static final int BYTES_PER_OBJECT = 80;
  private static final int BYTES_PER_MEMBER = 40;

  private final Membership membership;
  private final int rankingLength;
  private final long batchBytes;
  private final TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task;
  private final ZoneClocks clocks;
  private final GroupStatistics statistics;
  private final Packer partial = new Packer();
  private final Long2ObjectOpenHashMap<List<MemberTotals>> batch = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectOpenHashMap<GroupStatistics> running = new Long2ObjectOpenHashMap<>();
  private final long mostRunning;
  private final ErrorFold errors;

  /** The hours of the last meter with readings, for its forecasts. */
  private final Map<ZoneClock, BucketTotals> actualHours = new HashMap<>();

  private String actualSerial = "";
  private long bytes;

  public GroupFold(
      Membership membership,
      int rankingLength,
      TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task) {
    this.membership = membership;
    this.rankingLength = rankingLength;
    this.task = task;
    batchBytes = Math.min(LARGEST_BATCH_BYTES, Engine.taskHeapBytes(task.getConfiguration()) / 8);
    mostRunning = batchBytes / 2 / GroupStatistics.bytes(rankingLength);
    errors = new ErrorFold(task, batchBytes / 2);
    clocks = new ZoneClocks(membership.groups());
    statistics = new GroupStatistics(rankingLength);
  }

  public static int rankingLength(Settings settings) {
    return settings.get("meterflow.top", Parsers.wholeNumber(1, Ranking.MAX_LENGTH));
  }

  /**
   * Adds all of a meter's readings to its groups, for the buckets that overlap some days. Its
   * forecasts must come right after its readings.
   */
  public void add(Dataset dataset, String serial, MeterSeries series, DayRange days) {
    clocks.forEachZone(
        membership.groupsOf(serial),
        (clock, groups) -> {
          BucketTotals hours = BucketTotals.hoursOf(series, clock);
          for (BucketTotals totals :
              BucketTotals.atEveryGranularity(hours, hours.rollUp(Granularity.DAY))) {
            add(dataset, serial, totals, days, groups);
          }
          if (dataset == Dataset.READINGS) {
            actualSerial = serial;
            actualHours.put(clock, hours);
          } else if (serial.equals(actualSerial)) {
            MeterErrors compared =
                MeterErrors.between(requireNonNull(actualHours.get(clock)), hours);
            MeterErrors.atEveryGranularity(compared, compared.days())
                .forEach(each -> errors.add(serial, each, days, groups));
          }
        });
  }

  /** Adds a meter's totals and forecast errors in one zone to its groups there. */
  public void add(
      Dataset dataset,
      String serial,
      ZoneId zone,
      List<BucketTotals> totals,
      List<MeterErrors> compared) {
    int[] groups =
        IntStream.of(membership.groupsOf(serial))
            .filter(group -> membership.groups().get(group).zone().equals(zone))
            .toArray();
    totals.forEach(each -> add(dataset, serial, each, DayRange.ALWAYS, groups));
    compared.forEach(each -> errors.add(serial, each, DayRange.ALWAYS, groups));
  }

  private void add(
      Dataset dataset, String serial, BucketTotals totals, DayRange days, int[] groups) {
    long before = bytes;
    MemberTotals.cut(
        serial,
        totals,
        days,
        member -> {
          for (int group : groups) {
            add(BlockKey.encode(dataset, group, member.block()), member);
          }
        });
    if (bytes > before) {
      bytes += 2 * BYTES_PER_OBJECT + (long) BYTES_PER_TOTAL * totals.size();
    }
  }

  private void add(long key, MemberTotals member) {
    GroupStatistics large = running.get(key);
    if (large != null) {
      large.add(member);
      return;
    }
    List<MemberTotals> members = batch.computeIfAbsent(key, absent -> new ArrayList<>());
    members.add(member);
    bytes += BYTES_PER_MEMBER;
    if (!areFew(members) && running.size() < mostRunning) {
      running.put(key, addAll(batch.remove(key), new GroupStatistics(rankingLength)));
    }
  }

  private boolean areFew(List<MemberTotals> members) {
    return members.size() <= 2 * rankingLength + 2;
  }

  private static GroupStatistics addAll(List<MemberTotals> members, GroupStatistics statistics) {
    members.sort(Comparator.comparing(MemberTotals::serial));
    members.forEach(statistics::add);
    return statistics;
  }

  public void flushIfFull() throws IOException, InterruptedException {
    if (bytes + (long) BYTES_PER_OBJECT * batch.size() >= batchBytes) {
      flushBatch();
    }
    errors.flushIfFull();
  }

  public void flush() throws IOException, InterruptedException {
    flushBatch();
    for (Long2ObjectMap.Entry<GroupStatistics> entry : running.long2ObjectEntrySet()) {
      Partials.packStatistics(entry.getValue(), partial);
      emit(entry.getLongKey());
    }
    running.clear();
    errors.flush();
  }

  private void flushBatch() throws IOException, InterruptedException {
    for (Long2ObjectMap.Entry<List<MemberTotals>> entry : batch.long2ObjectEntrySet()) {
      if (areFew(entry.getValue())) {
        Partials.packMembers(entry.getValue(), partial);
      } else {
        statistics.clear();
        Partials.packStatistics(addAll(entry.getValue(), statistics), partial);
      }
      emit(entry.getLongKey());
    }
    batch.clear();
    bytes = 0;
  }

  private void emit(long key) throws IOException, InterruptedException {
    task.write(new LongWritable(key), partial.asWritable());
    partial.clear();
  }
}
