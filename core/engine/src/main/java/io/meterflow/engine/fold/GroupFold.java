package io.meterflow.engine.fold;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.MemberRole;
import io.meterflow.meters.MemberTotals;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.balance.BalanceTerms;
import io.meterflow.runtime.Packer;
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
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Folds meters' totals into partial statistics of their groups. The largest groups have running
 * statistics. For the others it holds a batch of meters, so its memory grows neither with the input
 * nor with the groups.
 */
public final class GroupFold {
  private static final long LARGEST_BATCH_BYTES = 48L << 20;
  private static final int BYTES_PER_TOTAL = Integer.BYTES + Double.BYTES;
  private static final int BYTES_PER_SLICE = 200;
  private static final int BYTES_PER_LIST = 80;
  private static final int BYTES_PER_MEMBER = 8;

  /** Marks the key of earlier totals, which are folded apart and sent under the block's own key. */
  private static final long RETRACTED = Long.MIN_VALUE;

  /** Takes a partial, under an encoded {@link BlockKey}. */
  @FunctionalInterface
  public interface Sink {
    void write(long key, Packer partial) throws IOException, InterruptedException;
  }

  /**
   * What the fold must know of each group, by its number.
   *
   * @param dated the members of those groups that have any which are not plain
   */
  public record Groups(
      List<Group> all, IntFunction<Coverage> coverage, Map<Integer, DatedMembers> dated) {}

  private final Groups groups;
  private final int rankingLength;
  private final long batchBytes;
  private final Sink sink;
  private final GroupStatistics statistics;
  private final Packer partial = new Packer();
  private final Long2ObjectOpenHashMap<List<MemberTotals>> batch = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectOpenHashMap<GroupStatistics> running = new Long2ObjectOpenHashMap<>();
  private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();
  private final long mostRunning;
  private long bytes;

  /** The heap is what one task may use, in bytes. */
  public GroupFold(Groups groups, int rankingLength, long heap, Sink sink) {
    this.groups = groups;
    this.rankingLength = rankingLength;
    this.sink = sink;
    batchBytes = Math.min(LARGEST_BATCH_BYTES, heap / 8);
    mostRunning = 3 * batchBytes / 2 / GroupStatistics.bytes(rankingLength);
    statistics = new GroupStatistics(rankingLength);
  }

  public static int rankingLength(Settings settings) {
    return settings.get("meterflow.top", Parsers.wholeNumber(1, Ranking.MAX_LENGTH));
  }

  /** Adds a meter to some of its groups, which share a zone, for the buckets that each covers. */
  public void add(Dataset dataset, String serial, HoursAndDays totals, int[] numbers) {
    Coverage shared = null;
    List<MemberTotals> sharedBlocks = List.of();
    for (int group : numbers) {
      Coverage coverage = groups.coverage.apply(group);
      HoursAndDays own = share(dataset, serial, group, totals, coverage.at(Granularity.HOUR));
      if (!own.equals(totals)) {
        add(dataset, group, cut(serial, own.hours(), own.days(), coverage), 0);
      } else {
        if (!coverage.equals(shared)) {
          shared = coverage;
          sharedBlocks = cut(serial, totals.hours(), totals.days(), coverage);
        }
        add(dataset, group, sharedBlocks, 0);
      }
    }
  }

  /**
   * Adds totals that an erased point has left to one group, under a mark of {@link MemberTotals}.
   */
  public void addNameless(
      Dataset dataset, String mark, int group, Timeline<MemberRole> roles, HoursAndDays totals)
      throws IOException, InterruptedException {
    Coverage coverage = groups.coverage.apply(group);
    HoursAndDays own =
        share(
            dataset,
            role -> roles.days(role::equals),
            group,
            totals,
            coverage.at(Granularity.HOUR));
    // Each goes on its own, since statistics leave out a slot that has only corrections.
    for (MemberTotals block : cut(mark, own.hours(), own.days(), coverage)) {
      Partials.packMembers(List.of(block), begin(0));
      sink.write(BlockKey.encode(dataset, group, block.block()), partial);
    }
  }

  /** Says that a member's hours in a group's stored rows have changed. */
  public void change(
      Dataset dataset, String serial, int group, HoursAndDays before, HoursAndDays after) {
    DaySet all = DaySet.always();
    add(
        dataset,
        group,
        cut(serial, share(dataset, serial, group, before, all).hours(), new ArrayList<>()),
        RETRACTED);
    add(
        dataset,
        group,
        cut(serial, share(dataset, serial, group, after, all).hours(), new ArrayList<>()),
        0);
  }

  /** What a meter's totals add to one group, whose hours are wanted on some days. */
  private HoursAndDays share(
      Dataset dataset, String serial, int group, HoursAndDays totals, DaySet withHours) {
    DatedMembers members = groups.dated.get(group);
    return members == null
        ? totals
        : share(dataset, role -> members.daysOf(serial, role), group, totals, withHours);
  }

  private HoursAndDays share(
      Dataset dataset,
      Function<MemberRole, DaySet> daysAs,
      int group,
      HoursAndDays totals,
      DaySet withHours) {
    DatedMembers members = groups.dated.get(group);
    DaySet days = daysAs.apply(MemberRole.CUSTOMER);
    HoursAndDays own = totals.days().days().without(days).isEmpty() ? totals : totals.on(days);
    if (members == null || !members.hasInflow() || dataset != Dataset.READINGS) {
      return own;
    }
    ZoneClock clock = clocks.computeIfAbsent(groups.all.get(group).zone(), ZoneClock::new);
    own = BalanceTerms.ofCustomer(own, withHours, clock);
    for (MemberRole role : List.of(MemberRole.INFLOW, MemberRole.OUTFLOW)) {
      DaySet asBulk = daysAs.apply(role);
      own = asBulk.isEmpty() ? own : own.plus(BalanceTerms.ofBulkMeter(totals.on(asBulk), role));
    }
    return own;
  }

  private List<MemberTotals> cut(
      String serial, MeterTotals hours, MeterTotals days, Coverage coverage) {
    List<MemberTotals> blocks = new ArrayList<>();
    List<MeterTotals> all = MeterTotals.atEveryGranularity(hours, days);
    for (Granularity granularity : Granularity.ALL) {
      cut(serial, all.get(granularity.ordinal()).on(coverage.at(granularity)), blocks);
    }
    return blocks;
  }

  private List<MemberTotals> cut(String serial, MeterTotals totals, List<MemberTotals> blocks) {
    MemberTotals.cut(serial, totals, blocks);
    totals.forEach(
        (measure, own) -> bytes += BYTES_PER_SLICE + (long) BYTES_PER_TOTAL * own.size());
    return blocks;
  }

  private void add(Dataset dataset, int group, List<MemberTotals> blocks, long mark) {
    for (MemberTotals member : blocks) {
      long key = BlockKey.encode(dataset, group, member.block()) | mark;
      GroupStatistics large = running.get(key);
      if (large != null) {
        large.add(member);
        continue;
      }
      List<MemberTotals> members = batch.computeIfAbsent(key, absent -> new ArrayList<>());
      members.add(member);
      bytes += BYTES_PER_MEMBER;
      if (!areFew(members) && running.size() < mostRunning) {
        running.put(key, addAll(batch.remove(key), new GroupStatistics(rankingLength)));
      }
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
    if (bytes + (long) BYTES_PER_LIST * batch.size() >= batchBytes) {
      flushBatch();
    }
  }

  public void flush() throws IOException, InterruptedException {
    flushBatch();
    for (Long2ObjectMap.Entry<GroupStatistics> entry : running.long2ObjectEntrySet()) {
      Partials.packStatistics(entry.getValue(), begin(entry.getLongKey()));
      sink.write(entry.getLongKey() & ~RETRACTED, partial);
    }
    running.clear();
  }

  private void flushBatch() throws IOException, InterruptedException {
    for (Long2ObjectMap.Entry<List<MemberTotals>> entry : batch.long2ObjectEntrySet()) {
      if (areFew(entry.getValue())) {
        Partials.packMembers(entry.getValue(), begin(entry.getLongKey()));
      } else {
        statistics.clear();
        Partials.packStatistics(addAll(entry.getValue(), statistics), begin(entry.getLongKey()));
      }
      sink.write(entry.getLongKey() & ~RETRACTED, partial);
    }
    batch.clear();
    bytes = 0;
  }

  private Packer begin(long key) {
    partial.clear();
    return partial.flag((key & RETRACTED) != 0);
  }
}
