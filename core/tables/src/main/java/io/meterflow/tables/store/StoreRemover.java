package io.meterflow.tables.store;

import io.meterflow.engine.Md5;
import io.meterflow.engine.Packing;
import io.meterflow.engine.history.Commit;
import io.meterflow.engine.history.Layer;
import io.meterflow.engine.history.Removal;
import io.meterflow.engine.plan.View;
import io.meterflow.meters.Channel;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.points.Installations;
import io.meterflow.tables.TableRun;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** Takes values and totals out of the store and Meterflow's own table, under their lock. */
public final class StoreRemover implements Closeable {
  private final Store store;
  private final long stamp;
  private final BufferedMutator changes;

  public StoreRemover(TableRun run, Store store) throws IOException {
    this.store = store;
    stamp = run.state().nextStamp();
    changes = run.tables().connection().getBufferedMutator(store.name());
  }

  public long stamp() {
    return stamp;
  }

  public void remove(Md5 meter, Removal removal) throws IOException {
    for (Map.Entry<Integer, Map<Channel, List<Layer>>> day : removal.cells().entrySet()) {
      int month = Granularity.MONTH.firstBucketOf(day.getKey());
      byte[] row = StoreCells.row(meter, month);
      for (Map.Entry<Channel, List<Layer>> cell : day.getValue().entrySet()) {
        byte[] qualifier =
            StoreCells.qualifier(day.getKey() - Granularity.MONTH.firstDayOf(month), cell.getKey());
        changes.mutate(
            cell.getValue().isEmpty()
                ? new Delete(row).addColumns(Store.FAMILY, qualifier, stamp)
                : new Put(row, stamp)
                    .addColumn(Store.FAMILY, qualifier, Layer.packCell(cell.getValue())));
      }
    }
  }

  /** Takes a meter that has no values left off the list. */
  public void forget(Md5 meter) throws IOException {
    changes.mutate(new Delete(StoreCells.directoryRow(meter), stamp));
  }

  /** A point's totals of frozen days. */
  public static MeterTotals frozenTotals(Store store, ZoneId zone, Md5 point) throws IOException {
    Result row = store.get(new Get(Bytes.add(DayTotals.frozenPrefix(zone), point.toBytes())));
    return row.isEmpty()
        ? MeterTotals.NONE
        : Packing.dayTotals(row.getFamilyMap(Store.FAMILY).values());
  }

  /**
   * Drops all day totals of a point that can be worked out again, and the frozen ones of some days.
   */
  public void dropTotals(ZoneId zone, Md5 point, DaySet days) throws IOException {
    try (Table own = store.tables().table(store.tables().settings().state())) {
      for (boolean asDaiad : new boolean[] {false, true}) {
        own.delete(
            new Delete(
                Bytes.add(DayTotals.prefix(new View(zone, asDaiad)), point.toBytes()), stamp));
      }
    }
    MeterTotals frozen = frozenTotals(store, zone, point);
    byte[] row = Bytes.add(DayTotals.frozenPrefix(zone), point.toBytes());
    for (int month : frozen.days().and(days).buckets(Granularity.MONTH)) {
      byte[] rest = DayTotals.pack(frozen.on(frozen.days().without(days)), month);
      changes.mutate(
          rest.length == 0
              ? new Delete(row).addColumns(Store.FAMILY, Bytes.toBytes(month), stamp)
              : new Put(row, stamp).addColumn(Store.FAMILY, Bytes.toBytes(month), rest));
    }
  }

  /** Copies all points' totals of some days to where they outlast the values. */
  public void freeze(ZoneId zone, DaySet days, DaySet frozenBefore) throws IOException {
    DaySet months = days.widenedTo(Granularity.MONTH);
    try (DayTotals totals =
        new DayTotals(
            store.tables(), new View(zone, false), months, frozenBefore, 0, Md5.PREFIXES, stamp)) {
      for (Md5 point = totals.nextPoint(); point != null; point = totals.nextPoint()) {
        DayTotals.Meter own = totals.of(point);
        MeterTotals all = own.frozen().on(frozenBefore).plus(own.totals().on(days));
        for (Put put : DayTotals.freeze(zone, point, all, months, stamp)) {
          changes.mutate(put);
        }
      }
    }
  }

  /** Takes a point's rows out of every meters file that the store has had. */
  public void dropFromMetersFiles(String point) throws IOException {
    for (Commit commit : store.commits().commits()) {
      if (commit.kind() == Commit.Kind.METERS_FILE
          && store.metersFile(commit.stamp()).points().contains(point)) {
        store.putMetersFile(
            commit.stamp(),
            new Installations(
                store.metersFile(commit.stamp()).rows().stream()
                    .filter(row -> !row.point().equals(point))
                    .toList()),
            stamp);
      }
    }
  }

  @Override
  public void close() throws IOException {
    changes.close();
  }
}
