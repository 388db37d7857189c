package io.meterflow.tables.store;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.CommitLog;
import io.meterflow.engine.history.Layer;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.Removals;
import io.meterflow.engine.history.StoredHorizon;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Unit;
import io.meterflow.meters.pass.Horizon;
import io.meterflow.tables.Cells;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.ColumnRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The cells of values. A row is a shard, a month and a meter, and a cell is a UTC day and a
 * channel. So a daily run reads the same few stretches of the table however long the history is,
 * and the shards spread a day's writes over the servers.
 */
public final class StoreCells implements CellReader {
  private static final int SHARD_BITS = 4;
  private static final int REGIONS = 4;
  private static final byte[] METERS = Bytes.toBytes("m");
  private static final int GETS_PER_CALL = 2000;

  /** A scan is quicker than gets while it passes at most so many rows for each that is wanted. */
  private static final int SCAN_UP_TO = 8;

  /** A meter's row, and the days of it that are wanted. */
  private record Wanted(MeterHistory history, DaySet days) {}

  private final Tables tables;
  private final CommitLog commits;
  private final DaySet storedDays;
  private final long meters;
  private final long longestPeriod;
  private final Optional<Unit> unit;
  private @Nullable Removals removals;

  public StoreCells(Tables tables, CommitLog commits) {
    this.tables = tables;
    this.commits = commits;
    storedDays = commits.storedDays();
    meters = commits.meters();
    longestPeriod = commits.longestPeriod();
    unit = commits.units().ofTotals();
  }

  static List<byte[]> splits() {
    return IntStream.range(1, REGIONS)
        .mapToObj(region -> new byte[] {(byte) ((region << SHARD_BITS) / REGIONS)})
        .toList();
  }

  private static byte[] start(int shard, int month) {
    return ByteBuffer.allocate(1 + Short.BYTES).put((byte) shard).putShort((short) month).array();
  }

  private static int shardOf(Md5 meter) {
    return (int) (meter.high() >>> (Long.SIZE - SHARD_BITS));
  }

  static byte[] row(Md5 meter, int month) {
    return Bytes.add(start(shardOf(meter), month), meter.toBytes());
  }

  static byte[] qualifier(int dayOfMonth, Channel channel) {
    return channel.equals(Channel.MAIN)
        ? new byte[] {(byte) dayOfMonth}
        : Bytes.add(
            new byte[] {(byte) dayOfMonth, (byte) channel.direction().ordinal()},
            Bytes.toBytes(channel.register()));
  }

  /** The row that lists a meter, with its serial. */
  static byte[] directoryRow(Md5 meter) {
    return Bytes.add(METERS, meter.toBytes());
  }

  /** The meters whose digests have a range of prefixes. A serial is empty if no row gave it. */
  public SortedMap<Md5, String> meters(long firstPrefix, long endPrefix) throws IOException {
    SortedMap<Md5, String> found = new TreeMap<>();
    tables.forEachRow(
        tables.settings().store(),
        RowRanges.ofMeters(METERS, firstPrefix, endPrefix),
        row -> found.put(RowRanges.digestOf(row), Bytes.toString(row.value())));
    return found;
  }

  /** Whether the store has ever had a value of a meter. */
  public boolean has(Md5 meter) throws IOException {
    return !storedDays.isEmpty()
        && !tables.get(tables.settings().store(), new Get(directoryRow(meter))).isEmpty();
  }

  @Override
  public DaySet storedDays() {
    return storedDays;
  }

  @Override
  public long longestPeriod() {
    return longestPeriod;
  }

  @Override
  public Optional<Unit> unit() {
    return unit;
  }

  @Override
  public Removals removals() {
    if (removals == null) {
      try {
        removals = new RemovalRows(tables).load();
      } catch (TableNotFoundException absent) {
        removals = Removals.none();
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
    return removals;
  }

  @Override
  public void fetch(List<MeterHistory> histories) throws IOException {
    // By month, and then by shard.
    SortedMap<Integer, SortedMap<Md5, Wanted>> stretches = new TreeMap<>();
    Map<DaySet, int[]> months = new HashMap<>();
    for (MeterHistory history : histories) {
      DaySet days = history.wanted();
      for (int month : months.computeIfAbsent(days, any -> days.buckets(Granularity.MONTH))) {
        stretches
            .computeIfAbsent(
                (month << SHARD_BITS) | shardOf(history.meter()), any -> new TreeMap<>())
            .put(history.meter(), new Wanted(history, days));
      }
    }
    List<Get> gets = new ArrayList<>();
    List<Tables.RowVisitor> takers = new ArrayList<>();
    for (Map.Entry<Integer, SortedMap<Md5, Wanted>> stretch : stretches.entrySet()) {
      int month = stretch.getKey() >> SHARD_BITS;
      int firstDay = Granularity.MONTH.firstDayOf(month);
      DaySet ofMonth = DaySet.of(firstDay, Granularity.MONTH.lastDayOf(month));
      SortedMap<Md5, Wanted> rows = stretch.getValue();
      long passed = meters * (rows.lastKey().prefix() - rows.firstKey().prefix()) / Md5.PREFIXES;
      if (rows.size() > SCAN_UP_TO && passed <= (long) SCAN_UP_TO * rows.size()) {
        DaySet days = new DaySet();
        rows.values().forEach(wanted -> days.addAll(wanted.days));
        tables.forEachRow(
            tables.settings().store(),
            new Scan()
                .withStartRow(row(rows.firstKey(), month))
                .withStopRow(row(rows.lastKey(), month), true)
                .setReadType(Scan.ReadType.PREAD)
                .setFilter(between(days.and(ofMonth), firstDay)),
            row -> take(row, firstDay, rows.get(RowRanges.digestOf(row))));
      } else {
        for (Wanted wanted : rows.values()) {
          gets.add(
              new Get(row(wanted.history.meter(), month))
                  .setFilter(between(wanted.days.and(ofMonth), firstDay)));
          takers.add(row -> take(row, firstDay, wanted));
        }
      }
    }
    get(gets, takers);
  }

  private void get(List<Get> gets, List<Tables.RowVisitor> takers) throws IOException {
    for (int from = 0; from < gets.size(); from += GETS_PER_CALL) {
      try (Table table = tables.table(tables.settings().store())) {
        Result[] rows = table.get(gets.subList(from, Math.min(gets.size(), from + GETS_PER_CALL)));
        for (int at = 0; at < rows.length; at++) {
          takers.get(from + at).visit(rows[at]);
        }
      }
    }
  }

  private static ColumnRangeFilter between(DaySet days, int firstDayOfMonth) {
    return new ColumnRangeFilter(
        new byte[] {(byte) (days.first() - firstDayOfMonth)},
        true,
        new byte[] {(byte) (days.last() + 1 - firstDayOfMonth)},
        false);
  }

  private static void take(Result row, int firstDayOfMonth, @Nullable Wanted wanted) {
    if (wanted != null && !row.isEmpty()) {
      for (Cell cell : row.rawCells()) {
        int day = firstDayOfMonth + cell.getQualifierArray()[cell.getQualifierOffset()];
        if (wanted.days.contains(day)) {
          wanted.history.add(day, Layer.unpackCell(Cells.value(cell)));
        }
      }
    }
  }

  /** How far the readings of the store's last commit go. */
  public StoredHorizon horizon() throws IOException, InterruptedException {
    return StoredHorizon.of(this, sample(), commits.snapshot(), Runtime.getRuntime().maxMemory());
  }

  /** The meters by which a large fleet is judged. */
  public List<Md5> sample() throws IOException {
    List<Md5> first = new ArrayList<>();
    if (!storedDays.isEmpty()) {
      tables.forEachRow(
          tables.settings().store(),
          RowRanges.startingWith(METERS).setLimit(Horizon.METERS),
          row -> first.add(RowRanges.digestOf(row)));
    }
    return first;
  }
}
