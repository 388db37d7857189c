package io.meterflow.tables.state;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.MeterErrors;
import io.meterflow.meters.MeterSeries;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Md5;
import io.meterflow.tables.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.ColumnRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The day totals of a range of meters in one zone, a meter at a time. A row is a meter and a cell
 * is a month, so a daily run rewrites one small cell for each meter.
 */
public final class KeptTotals implements Closeable {
  static final String ROWS = "t";
  private static final int HAS_ERRORS = 1;

  /** A meter's days. Only forecasts have errors. */
  public record Days(BucketTotals totals, MeterErrors errors) {}

  private final byte[] prefix;
  private final @Nullable KeptReadings readings;
  private final long stamp;
  private final ResultScanner rows;
  private final BufferedMutator changes;
  private final Packer month = new Packer();
  private @Nullable Result next;

  /**
   * Reads the months that some days overlap, for the meters whose {@link Md5#prefix} lies from one
   * up to another.
   */
  public KeptTotals(
      Tables tables, ZoneId zone, DayRange days, long firstPrefix, long endPrefix, long stamp)
      throws IOException {
    this.stamp = stamp;
    readings = tables.settings().dataset() == Dataset.READINGS ? new KeptReadings(zone) : null;
    prefix = Bytes.toBytes(ROWS + zone.getId() + " ");
    Scan scan =
        new Scan()
            .withStartRow(row(Md5.firstWith(firstPrefix)))
            .withStopRow(
                endPrefix == Md5.PREFIXES
                    ? Bytes.unsignedCopyAndIncrement(prefix)
                    : row(Md5.firstWith(endPrefix)))
            .setFilter(
                new ColumnRangeFilter(
                    Bytes.toBytes(days.firstBucket(Granularity.MONTH)),
                    true,
                    Bytes.toBytes(days.lastBucket(Granularity.MONTH)),
                    true));
    rows = tables.scan(tables.settings().state(), scan);
    changes = tables.connection().getBufferedMutator(tables.settings().state());
    next = rows.next();
  }

  private byte[] row(Md5 meter) {
    return meter.writeTo(ByteBuffer.allocate(prefix.length + Md5.BYTES).put(prefix)).array();
  }

  /** The next meter that has kept totals, in the order of digests. */
  public Optional<Md5> peek() {
    return next == null ? Optional.empty() : Optional.of(Md5.read(next.getRow(), prefix.length));
  }

  /**
   * Replaces a meter's totals and {@link KeptReadings} for some days, and returns all that it then
   * has. Meters must come in the order of their digests, and include each that {@link #peek} gives.
   */
  public Days update(Md5 meter, DaySet replaced, MeterSeries series, Days fresh)
      throws IOException {
    Map<Integer, Cell> before = new HashMap<>();
    BucketTotals kept = new BucketTotals(Granularity.DAY, 32);
    MeterErrors errors = new MeterErrors(Granularity.DAY, 0);
    if (next != null && peek().equals(Optional.of(meter))) {
      for (Cell cell : next.rawCells()) {
        int number = Bytes.toInt(cell.getQualifierArray(), cell.getQualifierOffset());
        before.put(number, cell);
        int firstDay = Granularity.MONTH.firstDayOf(number);
        for (Unpacker in =
                new Unpacker(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
            in.hasMore(); ) {
          int head = in.smallCount();
          int day = firstDay + (head >> 1);
          kept.add(day, in.real());
          if ((head & HAS_ERRORS) != 0) {
            errors.add(day, in.real(), in.real(), in.real());
          }
        }
      }
      next = rows.next();
    }
    if (readings != null) {
      changes.mutate(readings.replace(meter, replaced, series, kept, stamp));
    }
    UnaryOperator<BucketTotals> others = totals -> totals.filter(day -> !replaced.contains(day));
    Days days =
        new Days(others.apply(kept).plus(fresh.totals), errors.map(others).plus(fresh.errors));
    write(meter, days, before);
    return days;
  }

  private void write(Md5 meter, Days all, Map<Integer, Cell> before) throws IOException {
    BucketTotals days = all.totals;
    MeterErrors errors = all.errors;
    int compared = 0;
    Put put = new Put(row(meter), stamp);
    int index = 0;
    while (index < days.size()) {
      int number = Granularity.MONTH.firstBucketOf(days.bucket(index));
      int firstDay = Granularity.MONTH.firstDayOf(number);
      month.clear();
      for (int end = days.indexFrom(Granularity.MONTH.firstDayOf(number + 1));
          index < end;
          index++) {
        boolean hasErrors =
            compared < errors.actual().size()
                && errors.actual().bucket(compared) == days.bucket(index);
        month
            .count(((days.bucket(index) - firstDay) << 1) | (hasErrors ? HAS_ERRORS : 0))
            .real(days.total(index));
        if (hasErrors) {
          month
              .real(errors.actual().total(compared))
              .real(errors.forecast().total(compared))
              .real(errors.absolute().total(compared));
          compared++;
        }
      }
      Cell old = before.remove(number);
      if (old == null
          || !Bytes.equals(
              old.getValueArray(),
              old.getValueOffset(),
              old.getValueLength(),
              month.array(),
              0,
              month.size())) {
        put.addColumn(StateTable.FAMILY, Bytes.toBytes(number), month.toByteArray());
      }
    }
    before.forEach(
        (emptied, old) -> {
          if (old.getValueLength() > 0) {
            put.addColumn(StateTable.FAMILY, Bytes.toBytes(emptied), HConstants.EMPTY_BYTE_ARRAY);
          }
        });
    if (!put.isEmpty()) {
      changes.mutate(put);
    }
  }

  @Override
  public void close() throws IOException {
    try (rows) {
      changes.close();
    }
  }
}
