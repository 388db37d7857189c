package io.meterflow.tables.store;

import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.meters.DaySet;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** What the store notes of each zone's days: which are frozen, and when each was last written. */
public record ZoneDays(Store store) {
  private static final String ROWS = "z";

  /** The zones that any run has used. */
  public Set<ZoneId> zones() throws IOException {
    Set<ZoneId> zones = new HashSet<>();
    store.forEachRow(
        RowRanges.startingWith(Bytes.toBytes(ROWS)).addColumn(Store.FAMILY, Store.VALUE),
        row -> zones.add(ZoneId.of(Bytes.toString(row.getRow(), ROWS.length()))));
    return zones;
  }

  public FrozenDays frozen(ZoneId zone) throws IOException {
    Result row = store.get(new Get(row(zone)).addColumn(Store.FAMILY, Store.VALUE));
    return row.isEmpty() ? FrozenDays.none() : FrozenDays.unpack(new Unpacker(row.value()));
  }

  /** Notes the frozen days, and the stamp of the run that writes the rows of each of some days. */
  public void save(ZoneId zone, FrozenDays frozen, Map<Integer, Long> written, long stamp)
      throws IOException {
    Put put =
        new Put(row(zone), stamp)
            .addColumn(Store.FAMILY, Store.VALUE, frozen.pack(new Packer()).toByteArray());
    written.forEach(
        (day, by) -> put.addColumn(Store.FAMILY, Bytes.toBytes(day), Bytes.toBytes(by)));
    store.put(List.of(put));
  }

  /** The days of which any run after a stamp has written rows. */
  public DaySet writtenAfter(ZoneId zone, long stamp) throws IOException {
    DaySet days = new DaySet();
    Result row = store.get(new Get(row(zone)).setTimeRange(stamp, Long.MAX_VALUE));
    if (!row.isEmpty()) {
      row.getFamilyMap(Store.FAMILY)
          .forEach(
              (day, by) -> {
                if (day.length == Integer.BYTES && Bytes.toLong(by) > stamp) {
                  days.add(Bytes.toInt(day));
                }
              });
    }
    return days;
  }

  /** The days of which the store has, or has had, any sign. */
  public DaySet known(ZoneId zone) throws IOException {
    return store.commits().knownDays(zone).addAll(frozen(zone).all());
  }

  private static byte[] row(ZoneId zone) {
    return Bytes.toBytes(ROWS + zone.getId());
  }
}
