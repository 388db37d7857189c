package io.meterflow.tables.state;

import io.meterflow.runtime.BadInputException;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Meterflow's own table: the lock, and what can be worked out again. The first byte of a row's key
 * says what the row holds.
 */
public final class StateTable {
  public static final int FORMAT = 2;

  public static final byte[] FAMILY = Bytes.toBytes(TableSettings.OWN_FAMILY);
  public static final byte[] RUNS = Bytes.toBytes("r");
  private static final byte[] CLOCK = Bytes.toBytes("c");
  private static final byte[] VERSION = Bytes.toBytes("format");
  private static final byte[] LAST_STAMP = Bytes.toBytes("stamp");

  private final Tables tables;
  private int format;

  private StateTable(Tables tables) {
    this.tables = tables;
  }

  /** Opens the table, and creates it if it is missing. */
  public static StateTable open(Tables tables) throws IOException {
    StateTable state = new StateTable(tables);
    try (Admin admin = tables.admin()) {
      if (!admin.tableExists(state.name())) {
        tables.create(state.name(), FAMILY, List.of());
      } else if (admin.isTableDisabled(state.name())) {
        throw new BadInputException("The table " + state.name() + " is disabled. Enable it.");
      }
    }
    state.readFormat();
    return state;
  }

  /** The table, if any run has made it. */
  public static Optional<StateTable> find(Tables tables) throws IOException {
    try (Admin admin = tables.admin()) {
      return admin.tableExists(tables.settings().state())
          ? Optional.of(open(tables))
          : Optional.empty();
    }
  }

  /** Throws if a later version wrote the table. */
  public void readFormat() throws IOException {
    byte[] version = get(RUNS).getValue(FAMILY, VERSION);
    format = version == null ? FORMAT : Bytes.toInt(version);
    Tables.requireKnownFormat(name(), format, FORMAT);
  }

  /** As it was last read or set. */
  public int format() {
    return format;
  }

  /** From now on, earlier versions refuse the table. The caller holds the lock. */
  public void markMigrated() throws IOException {
    format = FORMAT;
    nextStamp();
  }

  public TableName name() {
    return tables.settings().state();
  }

  Table table() throws IOException {
    return tables.table(name());
  }

  public Result get(byte[] row) throws IOException {
    return tables.get(name(), new Get(row));
  }

  public void put(Put put) throws IOException {
    try (Table table = table()) {
      if (!put.isEmpty()) {
        table.put(put);
      }
    }
  }

  /** The time on a region server's clock, which is the one that stamps the platform's cells. */
  public long serverTime() throws IOException {
    put(new Put(CLOCK).addColumn(FAMILY, CLOCK, CLOCK));
    return get(CLOCK).rawCells()[0].getTimestamp();
  }

  /** A timestamp after the server's time and after every earlier one. The caller holds the lock. */
  public long nextStamp() throws IOException {
    byte[] last = get(RUNS).getValue(FAMILY, LAST_STAMP);
    long stamp = Math.max(serverTime(), last == null ? 0 : Bytes.toLong(last)) + 1;
    put(
        new Put(RUNS, stamp)
            .addColumn(FAMILY, VERSION, Bytes.toBytes(format))
            .addColumn(FAMILY, LAST_STAMP, Bytes.toBytes(stamp)));
    return stamp;
  }
}
