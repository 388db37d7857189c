package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** DAIAD's dumps, and tables in the same form: "row, tab, qualifier" to value, all in hex. */
final class DaiadDumps {
  static final Path FOLDER =
      Path.of(System.getProperty("meterflow.checkout"), "jobs/aggregate/src/test/resources/daiad");
  private static final HexFormat HEX = HexFormat.of();
  private static final byte[] FAMILY = Bytes.toBytes("cf");

  private DaiadDumps() {}

  static Map<String, String> read(String name) throws IOException {
    Map<String, String> cells = new TreeMap<>();
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(FOLDER.resolve(name + ".cells.tsv.gz"))),
                UTF_8))) {
      lines
          .lines()
          .map(line -> line.split("\t"))
          .forEach(cell -> cells.put(cell[0] + "\t" + cell[1], cell[2]));
    }
    return cells;
  }

  /** The cells of a dump by time, under the keys of the table by meter. */
  static Map<String, String> byMeter(Map<String, String> byTime) {
    Map<String, String> cells = new TreeMap<>();
    byTime.forEach(
        (key, value) ->
            cells.put(key.substring(20, 52) + key.substring(4, 20) + key.substring(52), value));
    return cells;
  }

  static void create(Connection hbase, String name, Map<String, String> cells) throws IOException {
    try (Admin admin = hbase.getAdmin();
        Table table = hbase.getTable(TableName.valueOf(name))) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(table.getName())
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY))
              .build());
      List<Put> puts = new ArrayList<>();
      cells.forEach(
          (key, value) ->
              puts.add(
                  new Put(HEX.parseHex(key.split("\t")[0]))
                      .addColumn(FAMILY, HEX.parseHex(key.split("\t")[1]), HEX.parseHex(value))));
      for (int at = 0; at < puts.size(); at += 4000) {
        table.put(puts.subList(at, Math.min(puts.size(), at + 4000)));
      }
    }
  }

  static void assertReadings(Connection hbase, String table, Map<String, String> dump)
      throws IOException {
    Map<String, String> cells = scan(hbase, table, false);
    // The exact register, x, is Meterflow's own field.
    cells.keySet().removeIf(key -> key.endsWith("0178"));
    assertSame(cells, dump);
  }

  static void assertAggregates(Connection hbase, String table, String dump) throws IOException {
    Map<String, String> cells = scan(hbase, table, true);
    cells.keySet().removeIf(key -> key.endsWith("\tmf"));
    assertSame(withoutTies(cells), withoutTies(read(dump)));
  }

  private static void assertSame(Map<String, String> actual, Map<String, String> expected) {
    assertThat(expected).isNotEmpty();
    expected.forEach((key, value) -> assertThat(actual.get(key)).as(key).isEqualTo(value));
    assertThat(actual.size()).isEqualTo(expected.size());
  }

  /** Blanks who is ranked where another has that total, in the list or just beyond its cut. */
  private static Map<String, String> withoutTies(Map<String, String> cells) {
    Map<String, String> result = new TreeMap<>(cells);
    cells.forEach(
        (key, value) -> {
          if (key.endsWith("\ttop") || key.endsWith("\tbottom")) {
            List<String> own = ranking(value);
            boolean cut =
                Integer.parseInt(cells.get(key.split("\t")[0] + "\tcnt"), 16) > own.size();
            List<String> totals = own.stream().map(DaiadDumps::total).toList();
            String edge = key.endsWith("\ttop") ? totals.get(0) : totals.get(totals.size() - 1);
            result.put(
                key,
                own.stream()
                    .map(
                        entry ->
                            Collections.frequency(totals, total(entry)) > 1
                                    || (cut && total(entry).equals(edge))
                                ? total(entry)
                                : entry)
                    .toList()
                    .toString());
          }
        });
    return result;
  }

  private static List<String> ranking(String hex) {
    List<String> tokens = List.of(new String(HEX.parseHex(hex), UTF_8).split(";", -1));
    List<String> entries = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at += 4) {
      entries.add(String.join(";", tokens.subList(at, at + 4)));
    }
    return entries;
  }

  private static String total(String entry) {
    return entry.substring(entry.lastIndexOf(';') + 1);
  }

  private static Map<String, String> scan(Connection hbase, String name, boolean textQualifiers)
      throws IOException {
    Map<String, String> cells = new TreeMap<>();
    try (Table table = hbase.getTable(TableName.valueOf(name));
        ResultScanner rows = table.getScanner(new Scan())) {
      for (Result row : rows) {
        for (Cell cell : row.rawCells()) {
          byte[] qualifier = CellUtil.cloneQualifier(cell);
          cells.put(
              HEX.formatHex(row.getRow())
                  + "\t"
                  + (textQualifiers ? new String(qualifier, UTF_8) : HEX.formatHex(qualifier)),
              HEX.formatHex(CellUtil.cloneValue(cell)));
        }
      }
    }
    return cells;
  }
}
