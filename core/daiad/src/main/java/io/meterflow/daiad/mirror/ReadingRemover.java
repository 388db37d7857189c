package io.meterflow.daiad.mirror;

import io.meterflow.daiad.layout.Partition;
import io.meterflow.daiad.layout.Reading;
import io.meterflow.daiad.layout.ReadingCells;
import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.engine.Md5;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.jspecify.annotations.Nullable;

/** Deletes readings from both of DAIAD's tables, where those exist. */
public final class ReadingRemover implements Closeable {
  private final Tables tables;
  private final ReadingCells cells;
  private final long stamp;
  private final List<Partition> partitions;
  private final @Nullable BufferedMutator byTime;
  private final @Nullable BufferedMutator byMeter;

  public ReadingRemover(Tables tables, long stamp) throws IOException {
    this.tables = tables;
    this.stamp = stamp;
    cells = new ReadingCells(tables.settings());
    byTime = writerOf(tables, tables.settings().byTime());
    byMeter = writerOf(tables, tables.settings().byMeter());
    partitions = byTime == null ? List.of() : Partition.of(tables);
  }

  private static @Nullable BufferedMutator writerOf(Tables tables, TableName name)
      throws IOException {
    return tables.exists(name) ? tables.connection().getBufferedMutator(name) : null;
  }

  /** Also looks for readings that the store never had, since the table by meter may be older. */
  public void removeAll(Md5 meter, LongCollection stored, LongPredicate goes) throws IOException {
    LongSortedSet times = new LongAVLTreeSet(stored);
    long latest = stamp;
    if (byMeter != null) {
      try (ResultScanner rows =
          tables.scan(tables.settings().byMeter(), RowRanges.startingWith(meter.toBytes()))) {
        for (Result row = rows.next(); row != null; row = rows.next()) {
          for (Cell cell : row.rawCells()) {
            cells.secondByMeter(cell).stream().filter(goes).forEach(times::add);
            latest = Math.max(latest, cell.getTimestamp());
          }
        }
      }
    }
    remove(meter, times, latest);
  }

  /** The times come in order. */
  public void remove(Md5 meter, LongCollection times) throws IOException {
    remove(meter, times, stamp);
  }

  private void remove(Md5 meter, LongCollection times, long timestamp) throws IOException {
    for (long time : byTime == null && byMeter == null ? new long[0] : times.toLongArray()) {
      long bucket = cells.keys().bucketOf(time);
      delete(byMeter, ReadingKeys.byMeter(meter, bucket), time, timestamp);
      for (Partition partition : partitions) {
        delete(byTime, ReadingKeys.byTime(partition.number(), bucket, meter), time, timestamp);
      }
    }
  }

  private void delete(@Nullable BufferedMutator table, byte[] row, long time, long timestamp)
      throws IOException {
    if (table != null) {
      List<Cell> fields = new ArrayList<>();
      cells.encode(
          row, new byte[0], new Reading(time, Double.NaN, Float.NaN), true, timestamp, fields);
      Delete delete = new Delete(row);
      for (Cell field : fields) {
        delete.add(field);
      }
      table.mutate(delete);
    }
  }

  public boolean hasTables() {
    return byTime != null || byMeter != null;
  }

  public void flush() throws IOException {
    for (BufferedMutator table : Stream.of(byTime, byMeter).filter(Objects::nonNull).toList()) {
      table.flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (byTime) {
      if (byMeter != null) {
        byMeter.close();
      }
    }
  }
}
