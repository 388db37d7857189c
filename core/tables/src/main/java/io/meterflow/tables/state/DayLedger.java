package io.meterflow.tables.state;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * What is known of each local day of one zone: when it changed, and what its kept totals are worth.
 */
public final class DayLedger {
  static final String ROWS = "l";
  private static final byte[] PREFIX = Bytes.toBytes(ROWS);

  /** A cell that every ledger has, so that one with no days exists too. */
  private static final byte[] PRESENT = {0};

  /** The state of a day's kept totals. The order is part of the format. */
  public enum Totals {
    /** They match the raw rows. */
    CURRENT,
    /** The raw rows must be read again. */
    STALE,
    /** Raw rows have expired, and the totals are all that is left. */
    OUTLIVED,
    /** There are neither raw rows nor totals, but an earlier job wrote aggregates of the day. */
    LOST
  }

  /**
   * The times are stamps of runs. The census is of the raw rows when the totals were kept.
   *
   * @param readingsKeptAt for forecasts, when the readings that they are compared with were kept
   */
  public record Day(
      Totals totals, long changedAt, long keptAt, DayCensus census, long readingsKeptAt) {
    static final Day UNKNOWN = new Day(Totals.CURRENT, 0, 0, DayCensus.NONE, 0);
  }

  private final ZoneId zone;
  private final Map<Integer, Day> days = new HashMap<>();
  private final Set<Integer> unsaved = new HashSet<>();

  public DayLedger(ZoneId zone) {
    this.zone = zone;
  }

  /** The ledgers of every zone that any run has used. */
  public static Map<ZoneId, DayLedger> loadAll(StateTable state) throws IOException {
    Map<ZoneId, DayLedger> ledgers = new HashMap<>();
    try (Table table = state.table();
        ResultScanner rows = table.getScanner(RowRanges.startingWith(PREFIX))) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        DayLedger ledger = new DayLedger(ZoneId.of(Bytes.toString(row.getRow(), PREFIX.length)));
        row.getFamilyMap(StateTable.FAMILY)
            .forEach(
                (day, packed) -> {
                  if (day.length == Integer.BYTES) {
                    Unpacker in = new Unpacker(packed);
                    ledger.days.put(
                        Bytes.toInt(day),
                        new Day(
                            Totals.values()[in.smallCount()],
                            in.count(),
                            in.count(),
                            DayCensus.unpack(in),
                            in.count()));
                  }
                });
        ledgers.put(ledger.zone, ledger);
      }
    }
    return ledgers;
  }

  /** A zone's ledger, which is empty if no run has used the zone. */
  public static DayLedger load(StateTable state, ZoneId zone) throws IOException {
    return loadAll(state).getOrDefault(zone, new DayLedger(zone));
  }

  /** Writes what has changed, all at once. */
  public void save(StateTable state, long stamp) throws IOException {
    Put put =
        new Put(Bytes.add(PREFIX, Bytes.toBytes(zone.getId())), stamp)
            .addColumn(StateTable.FAMILY, PRESENT, PRESENT);
    for (int number : unsaved) {
      Day day = get(number);
      put.addColumn(
          StateTable.FAMILY,
          Bytes.toBytes(number),
          day.census
              .pack(new Packer().count(day.totals.ordinal()).count(day.changedAt).count(day.keptAt))
              .count(day.readingsKeptAt)
              .toByteArray());
    }
    state.put(put);
    unsaved.clear();
  }

  public ZoneId zone() {
    return zone;
  }

  public Day get(int day) {
    return days.getOrDefault(day, Day.UNKNOWN);
  }

  /** Whether any run has seen a sign of the day. */
  public boolean knows(int day) {
    return days.containsKey(day);
  }

  public DaySet where(Predicate<Day> test) {
    DaySet found = new DaySet();
    days.entrySet().stream()
        .filter(day -> test.test(day.getValue()))
        .forEach(day -> found.add(day.getKey()));
    return found;
  }

  public void markChanged(int day, long stamp) {
    put(
        day,
        new Day(
            get(day).totals == Totals.CURRENT ? Totals.STALE : get(day).totals,
            stamp,
            get(day).keptAt,
            get(day).census,
            get(day).readingsKeptAt));
  }

  /**
   * Notes that readings of the day were removed on purpose, so that it does not pass for expired.
   */
  public void markWithdrawal(int day, long stamp) {
    put(
        day,
        new Day(Totals.STALE, stamp, get(day).keptAt, DayCensus.NONE, get(day).readingsKeptAt));
  }

  public void mark(int day, Totals totals) {
    put(
        day,
        new Day(
            totals, get(day).changedAt, get(day).keptAt, get(day).census, get(day).readingsKeptAt));
  }

  public void markKept(int day, DayCensus census, long stamp) {
    put(day, new Day(Totals.CURRENT, get(day).changedAt, stamp, census, get(day).readingsKeptAt));
  }

  /** The days of these forecasts whose readings have been kept anew since they were compared. */
  public DaySet behind(DayLedger readings) {
    return where(any -> true).filter(day -> get(day).readingsKeptAt != readings.get(day).keptAt);
  }

  /** Counts those days as changed, which has them compared again. */
  public void follow(DayLedger readings, long stamp) {
    for (int number : behind(readings).stream().toArray()) {
      markChanged(number, stamp);
      Day day = get(number);
      put(
          number,
          new Day(day.totals, day.changedAt, day.keptAt, day.census, readings.get(number).keptAt));
    }
  }

  /** The time of the latest reading. Of a day that no run has read, only the start is known. */
  public long latestReading() {
    return days.entrySet().stream()
        .mapToLong(
            day ->
                day.getValue().totals == Totals.STALE && day.getValue().keptAt == 0
                    ? LocalDate.ofEpochDay(day.getKey()).atStartOfDay(zone).toEpochSecond()
                    : day.getValue().census.lastTime())
        .reduce(Span.PLAUSIBLE.start(), Math::max);
  }

  private void put(int number, Day day) {
    days.put(number, day);
    unsaved.add(number);
  }
}
