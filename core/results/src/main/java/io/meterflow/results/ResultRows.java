package io.meterflow.results;

import io.meterflow.meters.Block;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Ranking;
import io.meterflow.meters.Side;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.runtime.output.CsvRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes groups' statistics as rows of the aggregates and rankings files. */
public final class ResultRows implements Closeable {
  /** Encoded texts are kept for reuse, up to this many of a kind. */
  private static final int MOST_KEPT = 100_000;

  private final CsvRows aggregates;
  private final CsvRows rankings;
  private final Users users;
  private final Map<String, CsvRows.Cells> consumers = new HashMap<>();
  private final Map<Block, CsvRows.Cells[]> buckets = new HashMap<>();
  private final Map<Side, List<CsvRows.Cells>> ranks = new EnumMap<>(Side.class);

  public ResultRows(CsvRows aggregates, CsvRows rankings, Users users) {
    this.aggregates = aggregates;
    this.rankings = rankings;
    this.users = users;
  }

  public void write(Group group, Block block, GroupStatistics statistics) throws IOException {
    CsvRows.Cells name = aggregates.encode(group.type().name(), group.key(), group.areaKey());
    CsvRows.Cells[] labels = labelsOf(block);
    for (int slot = 0; slot < Block.SIZE; slot++) {
      if (statistics.count(slot) == 0) {
        continue;
      }
      if (labels[slot] == null) {
        labels[slot] =
            aggregates.encode(
                block.granularity().name(),
                block.granularity().startOf(block.bucketAt(slot)).toString());
      }
      aggregates
          .cells(name)
          .cells(labels[slot])
          .number(statistics.sum(slot))
          .number(statistics.min(slot))
          .number(statistics.max(slot))
          .number(statistics.count(slot))
          .number(statistics.average(slot))
          .number(group.members())
          .endRow();
      for (Side side : Side.BOTH) {
        writeRanking(name, labels[slot], side, statistics.ranking(side), slot);
      }
    }
  }

  private void writeRanking(
      CsvRows.Cells group, CsvRows.Cells bucket, Side side, Ranking ranking, int slot)
      throws IOException {
    List<CsvRows.Cells> places = ranks.computeIfAbsent(side, absent -> new ArrayList<>());
    for (int place = 0; place < ranking.size(slot); place++) {
      if (place == places.size()) {
        places.add(
            rankings.encode(side.name().toLowerCase(Locale.ROOT), Integer.toString(place + 1)));
      }
      rankings
          .cells(group)
          .cells(bucket)
          .cells(places.get(place))
          .cells(consumer(ranking.serial(slot, place)))
          .number(ranking.total(slot, place))
          .endRow();
    }
  }

  private CsvRows.Cells[] labelsOf(Block block) {
    if (buckets.size() > MOST_KEPT / Block.SIZE) {
      buckets.clear();
    }
    return buckets.computeIfAbsent(block, absent -> new CsvRows.Cells[Block.SIZE]);
  }

  private CsvRows.Cells consumer(String serial) {
    CsvRows.Cells cells = consumers.get(serial);
    if (cells == null) {
      if (consumers.size() > MOST_KEPT) {
        consumers.clear();
      }
      User user = users.of(serial);
      cells = rankings.encode(serial, user.key(), user.name());
      consumers.put(serial, cells);
    }
    return cells;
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
