package io.meterflow.daiad.layout;

import io.meterflow.engine.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.bulk.CellSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** Reads single rows of the table by time, for a task. */
public final class ByTimeReader implements Closeable {
  /** A meter's row in a bucket, in whichever partition. */
  public record RowId(long bucket, Md5 meter) {}

  /** A reading, and the partition that holds it. */
  public record Placed(int partition, ReadingCells.Stored stored) {}

  private final CellSource source;
  private final List<Partition> partitions;
  private final ReadingDecoder decoder;

  public ByTimeReader(Configuration task, TableSettings tables, List<Partition> partitions) {
    source = new CellSource(task, tables, tables.byTime());
    this.partitions = partitions;
    decoder = new ReadingDecoder(new ReadingCells(tables));
  }

  /** The readings of each of some rows, the newest first. The rows come in the table's order. */
  public List<List<Placed>> readRows(List<RowId> rows) throws IOException {
    List<List<Placed>> found = new ArrayList<>(Collections.nCopies(rows.size(), List.<Placed>of()));
    for (Partition partition : partitions) {
      int tooNew =
          (int) rows.stream().takeWhile(row -> row.bucket < partition.newestBucket()).count();
      read(
          partition.number(),
          rows.subList(tooNew, rows.size()),
          found.subList(tooNew, rows.size()));
    }
    return found;
  }

  private void read(int partition, List<RowId> rows, List<List<Placed>> found) throws IOException {
    List<RowRange> ranges =
        rows.stream()
            .map(row -> RowRanges.of(ReadingKeys.byTime(partition, row.bucket, row.meter)))
            .toList();
    source.read(
        ranges,
        new CellSource.Visitor() {
          @Override
          public void visit(Result row) {
            decoder.add(ReadingKeys.bucketByTime(row.rawCells()[0]), row);
          }

          @Override
          public void endOfRange(int index) {
            List<Placed> readings = new ArrayList<>(found.get(index));
            decoder.take().forEach(stored -> readings.add(new Placed(partition, stored)));
            readings.sort(Comparator.comparingLong(placed -> -placed.stored.reading().time()));
            found.set(index, List.copyOf(readings));
          }
        });
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
