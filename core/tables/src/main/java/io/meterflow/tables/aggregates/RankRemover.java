package io.meterflow.tables.aggregates;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.SubstringComparator;
import org.apache.hadoop.hbase.filter.ValueFilter;

/** Takes members out of the rankings in a table of aggregates, and leaves its figures. */
public record RankRemover(Tables tables, TableName table) {
  private static final int BATCH = 200;

  /** Which ranks go, given the days of their bucket. */
  @FunctionalInterface
  public interface Test {
    boolean goes(AggregateRow.Rank rank, DayRange days);
  }

  /**
   * Returns the number of rows that have such a rank.
   *
   * @param words each such row has one of them in a cell
   * @param stamp that of the changes; empty to change nothing
   */
  public long remove(Collection<String> words, Test test, OptionalLong stamp) throws IOException {
    byte[] family = tables.settings().familyBytes();
    List<Filter> any =
        words.stream()
            .<Filter>map(
                word -> new ValueFilter(CompareOperator.EQUAL, new SubstringComparator(word)))
            .toList();
    long found = 0;
    try (Table rows = tables.table(table);
        BufferedMutator changes = tables.connection().getBufferedMutator(table);
        ResultScanner named =
            rows.getScanner(
                new Scan()
                    .addFamily(family)
                    .setCacheBlocks(false)
                    .setFilter(new FilterList(FilterList.Operator.MUST_PASS_ONE, any)))) {
      for (Result[] batch = named.next(BATCH); batch.length > 0; batch = named.next(BATCH)) {
        for (Result cells :
            rows.get(
                Stream.of(batch).map(row -> new Get(row.getRow()).addFamily(family)).toList())) {
          Granularity granularity = AggregateKeys.granularityOf(cells.getRow());
          int bucket = AggregateKeys.bucketOf(cells.getRow());
          DayRange days =
              DayRange.of(granularity.firstDayOf(bucket), granularity.lastDayOf(bucket));
          AggregateRow before = AggregateCells.decode(cells, family);
          AggregateRow after = before.without(rank -> test.goes(rank, days));
          found += after.equals(before) ? 0 : 1;
          if (!after.equals(before) && stamp.isPresent()) {
            changes.mutate(rewritten(cells, after, family, stamp.getAsLong()));
          }
        }
      }
    }
    return found;
  }

  private static Put rewritten(Result cells, AggregateRow row, byte[] family, long stamp)
      throws IOException {
    long above =
        Stream.of(cells.rawCells())
            .mapToLong(cell -> cell.getTimestamp() + 1)
            .reduce(stamp, Math::max);
    Put put = new Put(cells.getRow());
    for (Cell cell : AggregateCells.encodeAsItWas(cells.getRow(), family, above, row)) {
      put.add(cell);
    }
    return put;
  }
}
