package io.meterflow.daiad.migration;

import io.meterflow.daiad.layout.Reading;
import io.meterflow.engine.SeriesCodec;
import io.meterflow.engine.history.CellReader;
import io.meterflow.engine.history.Layer;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.engine.history.Origin;
import io.meterflow.engine.history.Snapshot;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Unpacker;
import io.meterflow.tables.Cells;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The times and differences that format 1 kept of one zone's readings. A row is a month and a
 * meter, and a cell is a local day. An export reads them until the store is made.
 */
public final class OldReadings implements CellReader {
  /** It sees all of them. */
  public static final Snapshot SNAPSHOT = new Snapshot(1);

  static final String ROWS = "d";

  /** Receives a reading, with the timestamp of its cell. */
  @FunctionalInterface
  interface Visitor {
    void visit(Reading reading, long written) throws IOException;
  }

  private final Tables tables;
  private final OldLedger ledger;
  private final DaySet totalled;

  OldReadings(Tables tables, OldLedger ledger) {
    this.tables = tables;
    this.ledger = ledger;
    totalled = ledger.totalled();
  }

  /** Those of each zone, if runs of format 1 have written the table of aggregates. */
  public static Map<ZoneId, OldReadings> find(Tables tables) throws IOException {
    Map<ZoneId, OldReadings> zones = new HashMap<>();
    if (Migration.hasWrittenAggregates(tables)) {
      OldLedger.loadAll(tables)
          .forEach((zone, ledger) -> zones.put(zone, new OldReadings(tables, ledger)));
    }
    return zones;
  }

  public OldLedger ledger() {
    return ledger;
  }

  byte[] prefix(int month) {
    return Bytes.add(Bytes.toBytes(ROWS + ledger.zone().getId() + " "), Bytes.toBytes(month));
  }

  /** A cell from before its day was last totalled is what a dead run left. */
  void decode(Result row, DaySet days, Visitor visitor) throws IOException {
    for (Cell cell : row.isEmpty() ? new Cell[0] : row.rawCells()) {
      int number =
          Bytes.toInt(cell.getQualifierArray(), cell.getQualifierOffset()) + Integer.MIN_VALUE;
      OldLedger.Day day = ledger.days().get(number);
      if (days.contains(number) && day != null && cell.getTimestamp() >= day.totalledAt()) {
        Unpacker in = Cells.value(cell);
        for (long time = 0; in.hasMore(); ) {
          time += in.signed();
          float difference = Float.intBitsToFloat(Integer.reverse((int) in.count()));
          visitor.visit(new Reading(time, Double.NaN, difference), cell.getTimestamp());
        }
      }
    }
  }

  @Override
  public DaySet storedDays() {
    return totalled.widenedBy(1);
  }

  @Override
  public void fetch(List<MeterHistory> histories) throws IOException {
    List<Get> gets = new ArrayList<>();
    for (MeterHistory history : histories) {
      for (int month : localDays(history).buckets(Granularity.MONTH)) {
        gets.add(new Get(Bytes.add(prefix(month), history.meter().toBytes())));
      }
    }
    Iterator<Result> rows;
    try (Table table = tables.table(tables.settings().state())) {
      rows = List.of(table.get(gets)).iterator();
    }
    for (MeterHistory history : histories) {
      SortedMap<Long, Float> readings = new TreeMap<>();
      DaySet days = localDays(history);
      for (int left = days.buckets(Granularity.MONTH).length; left > 0; left--) {
        decode(
            rows.next(),
            days,
            (reading, written) -> readings.put(reading.time(), reading.difference()));
      }
      for (int day : history.wanted().stream().toArray()) {
        Span span = Span.ofUtcDays(day, day);
        Series series = new Series();
        readings
            .subMap(span.start(), span.end())
            .forEach((time, difference) -> series.add(time, Double.NaN, difference));
        if (series.size() > 0) {
          history.add(
              day,
              List.of(
                  Layer.of(
                      new Origin(Origin.Kind.DAIAD, 0),
                      SNAPSHOT.stamp(),
                      SeriesCodec.pack(series))));
        }
      }
    }
  }

  private DaySet localDays(MeterHistory history) {
    return history.wanted().widenedBy(1).and(totalled);
  }
}
