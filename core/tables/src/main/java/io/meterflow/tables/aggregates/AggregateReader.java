package io.meterflow.tables.aggregates;

import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.fold.AggregateRow.Rank;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.Side;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Reads the rows of an aggregate table whose buckets overlap some days. */
public final class AggregateReader implements Closeable {
  /** The most that the rows of one batch of groups may take of the heap. */
  public static final long BATCH_BYTES = 32L << 20;

  /** The filter of a batch travels to every region, with five ranges for each group. */
  private static final int MOST_GROUPS = 2_000;

  private static final int GROWTH = 4;

  /** Receives one group's rows, in order of granularity and bucket. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Granularity granularity, int bucket, AggregateRow row) throws IOException;
  }

  /** Is asked once for each group, in their order, just before that group's rows. */
  @FunctionalInterface
  public interface GroupVisitor {
    GroupVisitor NONE = group -> (granularity, bucket, row) -> {};

    Visitor enter(Group group) throws IOException;
  }

  private final Table table;
  private final byte[] family;
  private final DayRange days;
  private boolean before;
  private boolean ranked = true;

  /** Throws a BadInputException if the table or its column family is not there. */
  public AggregateReader(Tables tables, DayRange days) throws IOException {
    tables.require(
        tables.settings().aggregates(),
        "Run 'meterflow aggregate --tables "
            + tables.settings().dataset().label()
            + "' first, or set daiad.hbase.table.output.");
    table = tables.table(tables.settings().aggregates());
    family = tables.settings().familyBytes();
    this.days = days;
  }

  /** One that leaves out the rankings, which are most of a row's bytes. */
  public static AggregateReader withoutRankings(Tables tables, DayRange days) throws IOException {
    AggregateReader reader = new AggregateReader(tables, days);
    reader.ranked = false;
    return reader;
  }

  /** One that reads only the totals of each granularity's bucket before the days' first. */
  public static AggregateReader before(Tables tables, DayRange days) throws IOException {
    AggregateReader reader = withoutRankings(tables, days);
    reader.before = true;
    return reader;
  }

  /** Whether a group has a row for any bucket, inside the days or not. */
  public boolean knows(AggregateKeys group) throws IOException {
    byte[] digest = group.digest().writeTo(ByteBuffer.allocate(Md5.BYTES)).array();
    Scan scan = RowRanges.startingWith(digest).addFamily(family).setOneRowLimit();
    try (ResultScanner rows = table.getScanner(scan)) {
      return rows.next() != null;
    }
  }

  /** Streams one group's rows of one granularity, and returns whether there were any. */
  public boolean read(AggregateKeys group, Granularity granularity, Visitor visitor)
      throws IOException {
    return stream(group, List.of(granularity), visitor) > 0;
  }

  /**
   * Streams a district's hours of these days, after the night hours of some earlier ones, and then
   * other days' rows.
   */
  public void readBalances(AggregateKeys group, DaySet nights, DaySet wholeDays, Visitor visitor)
      throws IOException {
    List<RowRange> ranges = new ArrayList<>();
    for (int day : nights.without(DaySet.of(days)).stream().toArray()) {
      int midnight = Granularity.HOUR.firstBucketOf(day);
      ranges.add(
          range(
              group, Granularity.HOUR, midnight + NightFlow.FROM, midnight + NightFlow.UNTIL - 1));
    }
    ranges.add(
        range(
            group,
            Granularity.HOUR,
            days.firstBucket(Granularity.HOUR),
            days.lastBucket(Granularity.HOUR)));
    ranges.add(range(group, Granularity.DAY, wholeDays.first(), wholeDays.last()));
    try (ResultScanner rows = scan(ranges)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        visit(row, visitor);
      }
    }
  }

  private static RowRange range(AggregateKeys group, Granularity granularity, int first, int last) {
    return new RowRange(group.row(granularity, first), true, group.row(granularity, last), true);
  }

  /**
   * Reads many groups. The table has them in the order of their digests, so one scan fetches a
   * batch of them, which is then put in order in memory. A batch is sized by the one before it. One
   * that turns out too large is read again in smaller ones, down to a single group, which streams.
   */
  public void read(List<Group> groups, long batchBytes, GroupVisitor visitor) throws IOException {
    int size = 1;
    for (int done = 0; done < groups.size(); ) {
      List<Group> batch = groups.subList(done, Math.min(groups.size(), done + size));
      long bytes =
          batch.size() == 1
              ? stream(AggregateKeys.of(batch.get(0)), Granularity.ALL, visitor.enter(batch.get(0)))
              : readIfItFits(batch, batchBytes, visitor);
      if (batch.size() > 1 && bytes > batchBytes) {
        size = Math.max(1, batch.size() / GROWTH);
      } else {
        done += batch.size();
        long halfFull = batch.size() * batchBytes / 2 / Math.max(1, bytes);
        size = (int) Math.max(1, Math.min(halfFull, Math.min(MOST_GROUPS, size * GROWTH)));
      }
    }
  }

  /** Returns the size of the rows. */
  private long stream(AggregateKeys group, List<Granularity> granularities, Visitor visitor)
      throws IOException {
    long bytes = 0;
    try (ResultScanner rows = scan(List.of(group), granularities)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        bytes += Result.getTotalSizeOfCells(row);
        visit(row, visitor);
      }
    }
    return bytes;
  }

  /** Returns the size of what it read. If that is over the limit, it has visited nothing. */
  private long readIfItFits(List<Group> batch, long limit, GroupVisitor visitor)
      throws IOException {
    List<AggregateKeys> keys = batch.stream().map(AggregateKeys::of).toList();
    Map<Md5, List<Result>> byGroup = new HashMap<>();
    long bytes = 0;
    try (ResultScanner rows = scan(keys, Granularity.ALL)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        bytes += Result.getTotalSizeOfCells(row);
        if (bytes > limit) {
          return bytes;
        }
        byGroup.computeIfAbsent(Md5.read(row.getRow(), 0), first -> new ArrayList<>()).add(row);
      }
    }
    for (int index = 0; index < batch.size(); index++) {
      Visitor group = visitor.enter(batch.get(index));
      for (Result row : byGroup.getOrDefault(keys.get(index).digest(), List.of())) {
        visit(row, group);
      }
    }
    return bytes;
  }

  private ResultScanner scan(List<AggregateKeys> groups, List<Granularity> granularities)
      throws IOException {
    List<RowRange> ranges = new ArrayList<>();
    for (AggregateKeys group : groups) {
      for (Granularity granularity : granularities) {
        int first = days.firstBucket(granularity);
        ranges.add(
            before
                ? range(group, granularity, first - 1, first - 1)
                : range(group, granularity, first, days.lastBucket(granularity)));
      }
    }
    return scan(ranges);
  }

  private ResultScanner scan(List<RowRange> ranges) throws IOException {
    // An export would push the dashboards' rows out of the servers' cache.
    Scan scan = new Scan().addFamily(family).setCacheBlocks(false);
    if (!ranked) {
      AggregateCells.TOTALS.forEach(qualifier -> scan.addColumn(family, qualifier));
    }
    return table.getScanner(RowRanges.confine(scan, ranges));
  }

  private void visit(Result cells, Visitor visitor) throws IOException {
    byte[] key = cells.getRow();
    AggregateRow row = AggregateCells.decode(cells, family, ranked);
    visitor.visit(
        AggregateKeys.granularityOf(key),
        AggregateKeys.bucketOf(key),
        row.members().isPresent() ? row : withTiesInOrder(row));
  }

  /** DAIAD's job leaves equal totals in any order. */
  private static AggregateRow withTiesInOrder(AggregateRow row) {

    return new AggregateRow(
        row.sum(),
        row.min(),
        row.max(),
        row.count(),
        row.members(),
        row.top().stream().sorted(Rank.order(Side.TOP)).toList(),
        row.bottom().stream().sorted(Rank.order(Side.BOTTOM)).toList());
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
