package io.meterflow.results;

import io.meterflow.meters.Block;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Side;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.runtime.output.Rows;
import io.meterflow.runtime.output.Rows.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes groups' statistics as rows of the aggregates and rankings files. */
public final class ResultRows implements Closeable {
  /** Encoded texts are kept for reuse, up to this many of a kind. */
  private static final int MOST_KEPT = 100_000;

  private record Consumer(String serial, User user) {}

  private final Rows aggregates;
  private final Rows rankings;
  private final Memo<Group, Cells> names;
  private final Memo<Consumer, Cells> consumers;
  private final Memo<String, Cells> consumersBySerial;
  private final Memo<Block, Cells[]> labels =
      new Memo<>(MOST_KEPT / Block.SIZE, block -> new Cells[Block.SIZE]);
  private final Map<Side, List<Cells>> ranks = new EnumMap<>(Side.class);

  /** Both files have one format. The users name each meter that comes without one. */
  public ResultRows(Rows aggregates, Rows rankings, Users users) {
    this.aggregates = aggregates;
    this.rankings = rankings;
    names =
        new Memo<>(
            1, group -> aggregates.encode(group.type().name(), group.key(), group.areaKey()));
    consumers = new Memo<>(MOST_KEPT, consumer -> encode(consumer.serial, consumer.user));
    consumersBySerial = new Memo<>(MOST_KEPT, serial -> encode(serial, users.of(serial)));
  }

  /** Writes every bucket of a block that has statistics. */
  public void write(Group group, Block block, GroupStatistics statistics) throws IOException {
    Cells name = names.of(group);
    Cells[] known = labels.of(block);
    for (int slot = 0; slot < Block.SIZE; slot++) {
      if (statistics.count(slot) == 0) {
        continue;
      }
      Bucket bucket = new Bucket(name, label(block, known, slot));
      bucket.aggregate(
          statistics.sum(slot),
          statistics.min(slot),
          statistics.max(slot),
          statistics.count(slot),
          group.members());
      for (Side side : Side.BOTH) {
        bucket.ranking(side, statistics.ranking(side), slot);
      }
    }
  }

  /** For statistics that come a bucket at a time. */
  public Bucket bucket(Group group, Granularity granularity, int bucket) {
    Block block = Block.holding(granularity, bucket);
    return new Bucket(names.of(group), label(block, labels.of(block), Block.slotOf(bucket)));
  }

  /** The rows of one group and bucket. */
  public final class Bucket {
    private final Cells group;
    private final Cells label;

    private Bucket(Cells group, Cells label) {
      this.group = group;
      this.label = label;
    }

    public void aggregate(double sum, double min, double max, int count, int members)
        throws IOException {
      aggregates
          .cells(group)
          .cells(label)
          .number(sum)
          .number(min)
          .number(max)
          .whole(count)
          .number(sum / count)
          .whole(members)
          .endRow();
    }

    /** Writes a place of a ranking, where 0 is the most extreme. */
    public void rank(Side side, int place, String serial, User user, double total)
        throws IOException {
      rank(
          places(side, place + 1).get(place),
          user.equals(User.NONE)
              ? consumersBySerial.of(serial)
              : consumers.of(new Consumer(serial, user)),
          total);
    }

    private void rank(Cells place, Cells consumer, double total) throws IOException {
      rankings.cells(group).cells(label).cells(place).cells(consumer).number(total).endRow();
    }

    private void ranking(Side side, Ranking ranking, int slot) throws IOException {
      int size = ranking.size(slot);
      List<Cells> places = places(side, size);
      for (int place = 0; place < size; place++) {
        rank(
            places.get(place),
            consumersBySerial.of(ranking.serial(slot, place)),
            ranking.total(slot, place));
      }
    }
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

  public long rows(ResultFile file) {
    return (file == ResultFile.AGGREGATES ? aggregates : rankings).rows();
  }

  @Override
  public void close() throws IOException {
    try (aggregates) {
      rankings.close();
    }
  }
}
