package io.meterflow.benchmarks;

import io.meterflow.meters.Dataset;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32C;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.MD5Hash;

/** The untimed work on tables between rounds. A chore prints its answer as its last line. */
public final class TableChores {
  private static final byte YEAR = 5;

  private TableChores() {}

  public static void main(String[] arguments) throws IOException {
    try (Connection hbase = ConnectionFactory.createConnection();
        Admin admin = hbase.getAdmin()) {
      System.out.println(
          switch (arguments[0]) {
            case "sum-years" -> sumOfYears(hbase, TableName.valueOf(arguments[1]), arguments[2]);
            case "checksum" ->
                checksum(hbase, named(arguments[1]).byTime())
                    + " by time, "
                    + checksum(hbase, named(arguments[1]).byMeter())
                    + " by meter";
            case "forget" ->
                forget(admin, named(arguments[1]).state(), TableName.valueOf(arguments[2]));
            case "drop-all" -> drop(admin, admin.listTableNames());
            default -> throw new IllegalArgumentException("Unknown chore " + arguments[0]);
          });
    }
  }

  static TableSettings named(String byTime) {
    return TableSettings.from(
        Settings.DEFAULTS.with("daiad.hbase.table.input", byTime), Dataset.READINGS);
  }

  private static String sumOfYears(Connection hbase, TableName name, String group)
      throws IOException {
    byte[] years =
        Bytes.add(Bytes.fromHex(MD5Hash.getMD5AsHex(Bytes.toBytes(group))), new byte[] {YEAR});
    double sum = 0;
    try (Table table = hbase.getTable(name);
        ResultScanner rows = table.getScanner(new Scan().setStartStopRowForPrefixScan(years))) {
      for (Result row : rows) {
        sum += Bytes.toFloat(row.getValue(Bytes.toBytes("cf"), Bytes.toBytes("sum")));
      }
    }
    return Double.toString(sum);
  }

  /** Covers each cell's row, qualifier and value, but not its timestamp. */
  private static String checksum(Connection hbase, TableName name) throws IOException {
    CRC32C checksum = new CRC32C();
    long cells = 0;
    try (Table table = hbase.getTable(name);
        ResultScanner rows = table.getScanner(ScanPeer.everything())) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          checksum.update(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength());
          checksum.update(
              cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength());
          checksum.update(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
          cells++;
        }
      }
    }
    return String.format(Locale.ROOT, "%,d cells (checksum %08x)", cells, checksum.getValue());
  }

  /**
   * Leaves what a platform has before Meterflow's first run: readings, and no state or aggregates.
   */
  private static String forget(Admin admin, TableName state, TableName aggregates)
      throws IOException {
    admin.disableTable(aggregates);
    admin.truncateTable(aggregates, true);
    return drop(admin, state);
  }

  private static String drop(Admin admin, TableName... names) throws IOException {
    for (TableName name : names) {
      admin.disableTable(name);
      admin.deleteTable(name);
    }
    return "Dropped " + List.of(names);
  }
}
