package io.meterflow.results;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.Block;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.ForecastError;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupErrors;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Measure;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Side;
import io.meterflow.meters.Unit;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.meters.balance.Balance;
import io.meterflow.results.report.Excerpts;
import io.meterflow.runtime.Memo;
import io.meterflow.runtime.output.Rows;
import io.meterflow.runtime.output.Rows.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Writes groups' statistics as rows of the {@link ResultFile}s, and shows them to the report. */
public final class ResultRows implements Closeable {
  /** Encoded texts are kept for reuse, up to this many of a kind. */
  private static final int MOST_KEPT = 100_000;

  private record Consumer(String serial, User user) {}

  private final Users users;
  private final Rows aggregates;
  private final Rows rankings;
  private final @Nullable NightFlowRows nightFlows;
  private final @Nullable Rows errors;
  private final GroupErrors groupErrors = new GroupErrors();
  private final Excerpts excerpts;
  private final Memo<Optional<Unit>, Cells> units;
  private final Memo<Group, Cells> names;
  private final Memo<Consumer, Cells> consumers;
  private final Memo<String, Cells> consumersBySerial;
  private final Memo<Block, Cells[]> labels =
      new Memo<>(MOST_KEPT / Block.SIZE, block -> new Cells[Block.SIZE]);
  private final Map<Side, List<Cells>> ranks = new EnumMap<>(Side.class);

  /** All files have one format. The users name each meter that comes without one. */
  public ResultRows(Map<ResultFile, Rows> files, Users users, Excerpts excerpts) {
    aggregates = requireNonNull(files.get(ResultFile.AGGREGATES));
    rankings = requireNonNull(files.get(ResultFile.RANKINGS));
    nightFlows =
        Optional.ofNullable(files.get(ResultFile.NIGHT_FLOW))
            .map(rows -> new NightFlowRows(rows, excerpts))
            .orElse(null);
    errors = files.get(ResultFile.FORECAST_ERRORS);
    this.excerpts = excerpts;
    this.users = users;
    units = new Memo<>(MOST_KEPT, unit -> aggregates.encode(Unit.symbolOf(unit)));
    names =
        new Memo<>(
            1, group -> aggregates.encode(group.type().name(), group.key(), group.areaKey()));
    consumers = new Memo<>(MOST_KEPT, consumer -> encode(consumer.serial, consumer.user));
    consumersBySerial = new Memo<>(MOST_KEPT, serial -> encode(serial, users.of(serial)));
  }

  /**
   * Writes the buckets of a block that have statistics and overlap some days.
   *
   * @param dated the group's members, unless all are plain
   */
  public void write(
      Group group,
      @Nullable DatedMembers dated,
      Block block,
      GroupStatistics statistics,
      DayRange days,
      Optional<Unit> unit)
      throws IOException {
    Cells name = names.of(group);
    Cells[] known = labels.of(block);
    Granularity granularity = block.granularity();
    int end = Math.min(Block.SIZE, days.lastBucket(granularity) + 1 - block.bucketAt(0));
    for (int slot = Math.max(0, days.firstBucket(granularity) - block.bucketAt(0));
        slot < end;
        slot++) {
      if (!statistics.has(slot)) {
        continue;
      }
      Bucket bucket = new Bucket(group, name, block, slot, known);
      bucket.night(
          statistics.sum(Measure.TOTAL, slot),
          statistics.sum(Measure.MISSING, slot),
          statistics.count(slot),
          DistrictRows.balance(dated, block, statistics, slot));
      if (statistics.hasCustomers(slot)) {
        bucket.customers(dated, statistics, slot, unit);
      }
    }
  }

  /** For statistics that come a bucket at a time. */
  public Bucket bucket(Group group, Granularity granularity, int bucket) {
    Block block = Block.holding(granularity, bucket);
    return new Bucket(group, names.of(group), block, Block.slotOf(bucket), labels.of(block));
  }

  /** The rows of one group and bucket. */
  public final class Bucket {
    private final Group owner;
    private final Cells group;
    private final Granularity granularity;
    private final int number;
    private final Cells label;

    private Bucket(Group owner, Cells group, Block block, int slot, Cells[] knownLabels) {
      this.owner = owner;
      this.group = group;
      granularity = block.granularity();
      number = block.bucketAt(slot);
      label = label(block, knownLabels, slot);
    }

    /** With a count of 0, there is no minimum or maximum. */
    public void aggregate(
        ToDoubleFunction<Measure> sums,
        double min,
        double max,
        int count,
        int members,
        Optional<Unit> unit)
        throws IOException {
      double sum = sums.applyAsDouble(Measure.TOTAL);
      aggregates
          .cells(group)
          .cells(label)
          .number(sum)
          .number(ifCounted(min, count))
          .number(ifCounted(max, count))
          .whole(count)
          .number(ifCounted(sum / count, count))
          .whole(members)
          .number(sums.applyAsDouble(Measure.ESTIMATED))
          .number(sums.applyAsDouble(Measure.MISSING))
          .number(sums.applyAsDouble(Measure.EXPORT))
          .cells(units.of(unit))
          .endRow();
      excerpts.total(owner, granularity, number, sums, count, members, unit);
    }

    /** Offers it for night-flow.csv. The count is that of the members with a total. */
    public void night(double sum, double missing, int count, Optional<Balance> balance)
        throws IOException {
      if (nightFlows != null
          && granularity == Granularity.HOUR
          && NightFlow.covers(number)
          && (count > 0 || balance.isPresent())) {
        nightFlows.add(owner, group, new NightFlow(number, sum, missing, balance));
      }
    }

    private void customers(
        @Nullable DatedMembers dated, GroupStatistics statistics, int slot, Optional<Unit> unit)
        throws IOException {
      aggregate(
          measure -> statistics.sum(measure, slot),
          statistics.min(slot),
          statistics.max(slot),
          statistics.count(slot),
          dated == null
              ? owner.members()
              : dated.customers(granularity.firstDayOf(number), granularity.lastDayOf(number)),
          unit);
      for (Side side : Side.BOTH) {
        ranking(side, statistics.ranking(side), slot, dated);
      }
      Optional<ForecastError> error =
          errors == null ? Optional.empty() : ForecastError.of(statistics.sums(slot));
      if (error.isPresent()) {
        error(error.get());
      }
    }

    public void error(ForecastError error) throws IOException {
      OptionalDouble groupWape = groupErrors.wape(owner, granularity, number, error);
      requireNonNull(errors)
          .cells(group)
          .cells(label)
          .number(error.actual())
          .number(error.forecast())
          .number(error.bias())
          .number(error.absolute())
          .number(error.wape())
          .number(groupWape)
          .endRow();
      excerpts.error(owner, granularity, number, error, groupWape);
    }

    /** Writes a place of a ranking, where 0 is the most extreme. */
    public void rank(Side side, int place, String serial, User user, double total, double estimated)
        throws IOException {
      boolean unnamed = user.equals(User.NONE) && !users.dated().contains(serial);
      rank(
          side,
          places(side, place + 1).get(place),
          serial,
          unnamed ? null : user,
          total,
          estimated);
    }

    private void rank(
        Side side, Cells place, String serial, @Nullable User user, double total, double estimated)
        throws IOException {
      excerpts.rank(side, serial, user, total, estimated);
      rankings
          .cells(group)
          .cells(label)
          .cells(place)
          .cells(
              user == null
                  ? consumersBySerial.of(serial)
                  : consumers.of(new Consumer(serial, user)))
          .number(total)
          .number(estimated)
          .endRow();
    }

    private void ranking(Side side, Ranking ranking, int slot, @Nullable DatedMembers dated)
        throws IOException {
      int size = ranking.size(slot);
      List<Cells> places = places(side, size);
      for (int place = 0; place < size; place++) {
        String serial = ranking.serial(slot, place);
        double total = ranking.total(slot, place);
        User user =
            dated == null
                ? null
                : dated
                    .user(serial, granularity.firstDayOf(number), granularity.lastDayOf(number))
                    .orElse(null);
        rank(side, places.get(place), serial, user, total, ranking.estimated(slot, place));
      }
    }
  }

  private static OptionalDouble ifCounted(double value, int count) {
    return count == 0 ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  private Cells label(Block block, Cells[] known, int slot) {
    if (known[slot] == null) {
      known[slot] =
          aggregates.encode(
              block.granularity().name(),
              block.granularity().startOf(block.bucketAt(slot)).toString());
    }
    return known[slot];
  }

  private List<Cells> places(Side side, int needed) {
    List<Cells> places = ranks.computeIfAbsent(side, absent -> new ArrayList<>());
    while (places.size() < needed) {
      places.add(rankings.encodeNumbered(side.name().toLowerCase(Locale.ROOT), places.size() + 1));
    }
    return places;
  }

  private Cells encode(String serial, User user) {
    return rankings.encode(serial, user.key(), user.name());
  }

  @Override
  public void close() throws IOException {
    try (aggregates;
        rankings;
        errors) {
      if (nightFlows != null) {
        nightFlows.close();
      }
      excerpts.flush();
    }
  }
}
