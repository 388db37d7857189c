package io.meterflow.daiad.migration;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.FrozenDays;
import io.meterflow.engine.plan.GroupState;
import io.meterflow.engine.plan.MemberHistory;
import io.meterflow.engine.plan.Version;
import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MeterTotals;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Cells;
import io.meterflow.tables.RowRanges;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.store.DayTotals;
import io.meterflow.tables.store.GroupStates;
import io.meterflow.tables.store.Store;
import io.meterflow.tables.store.ZoneDays;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** Moves what format 1 knows of days and groups into the store. */
record OldState(TableRun run, Store store) {
  static final String GROUP_ROWS = "p";
  static final String TOTAL_ROWS = "t";
  private static final int PUTS_PER_CALL = 10_000;

  /** Of forecasts, format 1 kept only day totals, so their expired days are frozen. */
  void moveDays(OldLedger ledger, DaySet frozen) throws IOException {
    long stamp = run.state().nextStamp();
    if (!frozen.isEmpty()) {
      List<Put> puts = new ArrayList<>();
      run.tables()
          .forEachRow(
              run.state().name(),
              RowRanges.startingWith(Bytes.toBytes(TOTAL_ROWS + ledger.zone().getId() + " ")),
              row -> {
                puts.addAll(
                    DayTotals.freeze(
                        ledger.zone(), RowRanges.digestOf(row), dayTotals(row), frozen, stamp));
                if (puts.size() >= PUTS_PER_CALL) {
                  store.put(puts);
                  puts.clear();
                }
              });
      store.put(puts);
    }
    Map<Integer, Long> written = new HashMap<>();
    ledger.days().forEach((number, day) -> written.put(number, day.totalledAt()));
    new ZoneDays(store)
        .save(
            ledger.zone(),
            new FrozenDays(frozen, ledger.where(day -> day.totals() == OldLedger.Totals.LOST)),
            written,
            stamp);
  }

  /**
   * A cell is a month. Each day has its number in the month and a flag, its total, and perhaps its
   * errors.
   */
  private static MeterTotals dayTotals(Result row) {
    List<Measure> measures =
        List.of(Measure.TOTAL, Measure.ACTUAL, Measure.FORECAST, Measure.ABSOLUTE_ERROR);
    List<BucketTotals> totals =
        measures.stream().map(each -> new BucketTotals(Granularity.DAY, 32)).toList();
    for (Cell cell : row.rawCells()) {
      int firstDay =
          Granularity.MONTH.firstDayOf(
              Bytes.toInt(cell.getQualifierArray(), cell.getQualifierOffset()));
      for (Unpacker in = Cells.value(cell); in.hasMore(); ) {
        int head = in.smallCount();
        for (BucketTotals measure : (head & 1) == 0 ? totals.subList(0, 1) : totals) {
          measure.add(firstDay + (head >> 1), in.real());
        }
      }
    }
    return IntStream.range(0, measures.size())
        .mapToObj(at -> MeterTotals.of(measures.get(at), totals.get(at)))
        .reduce(MeterTotals.NONE, MeterTotals::plus);
  }

  /**
   * Format 1 has a digest of a group's members and not the members, so the next file is the first.
   */
  void moveGroups(Map<ZoneId, OldLedger> ledgers) throws IOException {
    Map<String, Map<Md5, GroupState>> byTable = new HashMap<>();
    Map<Map.Entry<ZoneId, Long>, DaySet> dues = new HashMap<>();
    run.tables()
        .forEachRow(
            run.state().name(),
            RowRanges.startingWith(Bytes.toBytes(GROUP_ROWS)),
            row -> {
              Unpacker in = new Unpacker(row.value());
              long digest = in.bits();
              String name = in.text();
              ZoneId zone = ZoneId.of(in.text());
              OldLedger ledger = ledgers.getOrDefault(zone, new OldLedger(zone, new TreeMap<>()));
              long upToDateAt = row.rawCells()[0].getTimestamp();
              DaySet due =
                  dues.computeIfAbsent(
                      Map.entry(zone, upToDateAt),
                      any -> ledger.where(day -> day.changedAt() > upToDateAt));
              int latestDay =
                  ledger
                      .totalled()
                      .and(DaySet.of(DaySet.FIRST, Span.utcDayOf(upToDateAt / 1000)))
                      .last();
              int nameEnd = row.getRow().length - Md5.BYTES - 1;
              byTable
                  .computeIfAbsent(
                      Bytes.toString(
                          row.getRow(), GROUP_ROWS.length(), nameEnd - GROUP_ROWS.length()),
                      any -> new HashMap<>())
                  .put(
                      RowRanges.digestOf(row),
                      new GroupState(
                          name,
                          zone,
                          latestDay,
                          new GroupState.Members(digest, 0, MemberHistory.NONE, 0),
                          new GroupState.Progress(Version.NONE, 0, due, new DaySet())));
            });
    for (Map.Entry<String, Map<Md5, GroupState>> table : byTable.entrySet()) {
      new GroupStates(store, TableName.valueOf(table.getKey()))
          .save(table.getValue(), Map.of(), run.state().nextStamp());
    }
  }
}
