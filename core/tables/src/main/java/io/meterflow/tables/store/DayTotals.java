package io.meterflow.tables.store;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.engine.plan.MeterTotalling;
import io.meterflow.engine.plan.View;
import io.meterflow.engine.plan.ZonePlan;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.MeterTotals;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.StateTable;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.filter.ColumnRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The day totals of a range of meters in one view, a meter at a time. A row is a meter and a cell
 * is a month, so a daily run rewrites one small cell for each meter. They are in Meterflow's own
 * table, except those of frozen days, which cannot be worked out again and are in the store.
 */
public final class DayTotals implements Closeable {
  /** Rows in the order of their digests. */
  private static final class Cursor {
    private final @Nullable ResultScanner rows;
    private @Nullable Result next;

    Cursor(@Nullable ResultScanner rows) throws IOException {
      this.rows = rows;
      next = rows == null ? null : rows.next();
    }

    /** A meter's packed months. */
    SortedMap<Integer, byte[]> of(Md5 meter) throws IOException {
      SortedMap<Integer, byte[]> months = new TreeMap<>();
      for (;
          next != null && RowRanges.digestOf(next).compareTo(meter) <= 0;
          next = requireNonNull(rows).next()) {
        if (RowRanges.digestOf(next).equals(meter)) {
          for (Cell cell : next.rawCells()) {
            months.put(
                Bytes.toInt(cell.getQualifierArray(), cell.getQualifierOffset()),
                CellUtil.cloneValue(cell));
          }
        }
      }
      return months;
    }

    void close() {
      if (rows != null) {
        rows.close();
      }
    }
  }

  private final byte[] prefix;
  private final long stamp;
  private final Cursor kept;
  private final Cursor frozen;
  private final BufferedMutator changes;

  /** For the meters whose digests have a range of prefixes. */
  public DayTotals(
      Tables tables, ZonePlan plan, boolean asDaiad, long firstPrefix, long endPrefix, long stamp)
      throws IOException {
    this(
        tables,
        new View(plan.zone(), asDaiad),
        plan.keptDays(),
        plan.frozen().totalled(),
        firstPrefix,
        endPrefix,
        stamp);
  }

  DayTotals(
      Tables tables,
      View view,
      DaySet days,
      DaySet frozenDays,
      long firstPrefix,
      long endPrefix,
      long stamp)
      throws IOException {
    this.stamp = stamp;
    prefix = prefix(view);
    ColumnRangeFilter months =
        new ColumnRangeFilter(
            Bytes.toBytes(Granularity.MONTH.firstBucketOf(days.first())),
            true,
            Bytes.toBytes(Granularity.MONTH.firstBucketOf(days.last())),
            true);
    TableSettings names = tables.settings();
    kept =
        new Cursor(
            days.isEmpty()
                ? null
                : tables.scan(
                    names.state(),
                    RowRanges.ofMeters(prefix, firstPrefix, endPrefix).setFilter(months)));
    frozen =
        new Cursor(
            days.and(frozenDays).isEmpty()
                ? null
                : tables.scan(
                    names.store(),
                    RowRanges.ofMeters(frozenPrefix(view.zone()), firstPrefix, endPrefix)
                        .setFilter(months)));
    changes = tables.connection().getBufferedMutator(names.state());
  }

  static String name(View view) {
    return view.zone().getId() + (view.asDaiad() ? ";daiad " : " ");
  }

  static byte[] prefix(View view) {
    return Bytes.toBytes("s" + name(view));
  }

  /** The next point that has totals; null after the last. */
  @Nullable Md5 nextPoint() {
    return kept.next == null ? null : RowRanges.digestOf(kept.next);
  }

  static byte[] frozenPrefix(ZoneId zone) {
    return Bytes.toBytes("f" + zone.getId() + " ");
  }

  /** What a migration writes to the store for a meter's totals of frozen days. */
  public static List<Put> freeze(
      ZoneId zone, Md5 meter, MeterTotals days, DaySet frozen, long stamp) {
    Put totals = new Put(Bytes.add(frozenPrefix(zone), meter.toBytes()), stamp);
    for (int month : frozen.buckets(Granularity.MONTH)) {
      byte[] packed = pack(days.on(frozen), month);
      if (packed.length > 0) {
        totals.addColumn(Store.FAMILY, Bytes.toBytes(month), packed);
      }
    }
    return totals.isEmpty()
        ? List.of()
        : List.of(
            totals,
            new Put(StoreCells.directoryRow(meter), 1)
                .addColumn(Store.FAMILY, Store.VALUE, Store.VALUE));
  }

  static byte[] pack(MeterTotals days, int month) {
    return Packing.pack(
        days.on(
            DaySet.of(Granularity.MONTH.firstDayOf(month), Granularity.MONTH.lastDayOf(month))));
  }

  /** Meters must come in the order of their digests. */
  public Meter of(Md5 meter) throws IOException {
    return new Meter(meter, kept.of(meter), frozen.of(meter));
  }

  /** One meter's totals. They stay packed until they are used. */
  public final class Meter implements MeterTotalling.KeptDays {
    private final Md5 digest;
    private final SortedMap<Integer, byte[]> months;
    private final SortedMap<Integer, byte[]> frozenMonths;

    private Meter(
        Md5 digest, SortedMap<Integer, byte[]> months, SortedMap<Integer, byte[]> frozenMonths) {
      this.digest = digest;
      this.months = months;
      this.frozenMonths = frozenMonths;
    }

    /** About how much memory they take. */
    public long bytes() {
      return 300L * (months.size() + frozenMonths.size());
    }

    @Override
    public MeterTotals totals() {
      return Packing.dayTotals(months.values());
    }

    @Override
    public MeterTotals frozen() {
      return Packing.dayTotals(frozenMonths.values());
    }

    @Override
    public void replace(MeterTotals totals, DaySet changed) throws IOException {
      Put put = new Put(Bytes.add(prefix, digest.toBytes()), stamp);
      for (int month : changed.buckets(Granularity.MONTH)) {
        byte[] packed = pack(totals, month);
        if (!Arrays.equals(packed, months.getOrDefault(month, Store.VALUE))) {
          put.addColumn(StateTable.FAMILY, Bytes.toBytes(month), packed);
        }
      }
      if (!put.isEmpty()) {
        changes.mutate(put);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (changes) {
      kept.close();
      frozen.close();
    }
  }
}
