package io.meterflow.daiad.migration;

import io.meterflow.daiad.imports.DayCount;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.StateTable;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.util.Bytes;

/** What format 1 knows of each local day of one zone. */
public record OldLedger(ZoneId zone, SortedMap<Integer, Day> days) {
  static final String ROWS = "l";

  /** The state of a day's totals, by ordinal. */
  enum Totals {
    CURRENT,
    /** The raw rows have changed since. */
    STALE,
    /** Raw rows have expired, and the totals are all that is left. */
    OUTLIVED,
    /** There are neither raw rows nor totals, but an earlier job wrote aggregates of the day. */
    LOST
  }

  /** The times are stamps of runs. The count is of the raw rows when they were totalled. */
  record Day(Totals totals, long changedAt, long totalledAt, DayCount count) {}

  static Map<ZoneId, OldLedger> loadAll(Tables tables) throws IOException {
    Map<ZoneId, OldLedger> ledgers = new HashMap<>();
    tables.forEachRow(
        tables.settings().state(),
        RowRanges.startingWith(Bytes.toBytes(ROWS)),
        row -> {
          OldLedger ledger =
              new OldLedger(
                  ZoneId.of(Bytes.toString(row.getRow(), ROWS.length())), new TreeMap<>());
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
                              DayCount.unpack(in)));
                    }
                  });
          ledgers.put(ledger.zone, ledger);
        });
    return ledgers;
  }

  DaySet where(Predicate<Day> test) {
    DaySet found = new DaySet();
    days.forEach(
        (number, day) -> {
          if (test.test(day)) {
            found.add(number);
          }
        });
    return found;
  }

  /** The days that had readings when they were last totalled. */
  DaySet totalled() {
    return where(day -> day.count.readings() > 0);
  }

  /** The days that have changed since they were last totalled, or never were. */
  public DaySet stale() {
    return where(day -> day.totals == Totals.STALE);
  }

  /** The time of the latest reading. Of a day that no run has read, only the start is known. */
  public long latestReading() {
    return days.entrySet().stream()
        .mapToLong(
            day ->
                day.getValue().totals == Totals.STALE && day.getValue().totalledAt == 0
                    ? LocalDate.ofEpochDay(day.getKey()).atStartOfDay(zone).toEpochSecond()
                    : day.getValue().count.lastTime())
        .reduce(Span.PLAUSIBLE.start(), Math::max);
  }
}
