package io.meterflow.cli;

import io.meterflow.engine.Md5;
import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Granularity;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateCells;
import io.meterflow.tables.aggregates.AggregateKeys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A set of tables of its own in the sandbox, commands on them in this JVM, and the platform's
 * direct access.
 */
final class TestTables implements AutoCloseable {
  static final ZoneId MADRID = ZoneId.of("Europe/Madrid");
  static final String AT_READING = "meterflow.booking=at-reading";
  static final String MIRROR = "meterflow.daiad.mirror=true";
  private static final AtomicInteger NUMBER = new AtomicInteger();
  private static final byte[] FAMILY = Bytes.toBytes("cf");

  final Path folder;
  final Tables hbase;
  final TableSettings names;
  final List<String> settings;
  private int files;

  TestTables(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    String stem = "test:fleet" + NUMBER.incrementAndGet();
    names =
        TableSettings.from(
            Settings.DEFAULTS
                .with("daiad.hbase.table.input", stem + "-by-time")
                .with("daiad.hbase.table.output", stem + "-aggregate"),
            Dataset.READINGS);
    settings =
        new ArrayList<>(
            List.of(
                "daiad.hbase.table.input=" + names.byTime(),
                "daiad.hbase.table.output=" + names.aggregates(),
                "meterflow.zone=" + MADRID,
                MIRROR));
    hbase = Tables.open(TestSandbox.conf(), names);
    groups("SET;g;;A", "SET;g;;B");
  }

  /** Writes the groups file. A line with no zone gets Madrid's. */
  void groups(String... lines) throws IOException {
    Files.write(
        folder.resolve("groups.csv"),
        Stream.of(lines)
            .map(line -> line.split(";").length == 4 ? line + ";" + MADRID : line)
            .toList());
  }

  Shell.Exit run(String command, Object... words) {
    return Shell.inThisProcess(
        Stream.of(Stream.of(command), settings.stream(), Stream.of(words))
            .flatMap(part -> part)
            .toArray());
  }

  Path file(String values, List<String> lines) throws IOException {
    return Files.writeString(
        folder.resolve("in" + files++ + ".csv"),
        "serial;time;" + values + "\n" + String.join("\n", lines));
  }

  String ingest(String values, String... lines) throws IOException {
    return run("ingest", "--readings", file(values, List.of(lines))).succeeded();
  }

  Shell.Exit aggregate(Object... words) {
    Shell.Exit exit =
        run(
            "aggregate",
            Stream.concat(
                    Stream.of("--tables", "readings", "--groups", folder.resolve("groups.csv")),
                    Stream.of(words))
                .toArray());
    exit.succeeded();
    return exit;
  }

  Shell.Exit rerun(String day, Object... words) {
    return aggregate(
        Stream.concat(Stream.of("--from", day, "--to", day), Stream.of(words)).toArray());
  }

  Optional<AggregateRow> row(String group, Granularity granularity, String day) throws IOException {
    byte[] key =
        new AggregateKeys(Md5.of(group))
            .row(granularity, granularity.firstBucketOf((int) LocalDate.parse(day).toEpochDay()));
    try (Table table = hbase.table(names.aggregates())) {
      return Optional.of(table.get(new Get(key)))
          .filter(cells -> !cells.isEmpty())
          .map(cells -> AggregateCells.decode(cells, FAMILY));
    }
  }

  /** The sums of the group g for a day, its week, month and year; null where there is no row. */
  List<Double> sums(String day) throws IOException {
    List<Double> sums = new ArrayList<>();
    for (Granularity granularity : EnumSet.range(Granularity.DAY, Granularity.YEAR)) {
      sums.add(row("g", granularity, day).map(AggregateRow::sum).orElse(null));
    }
    return sums;
  }

  /** Every cell of a table, with or without its timestamp. */
  List<String> cells(TableName name, boolean timestamps) throws IOException {
    List<String> cells = new ArrayList<>();
    try (Table table = hbase.table(name);
        ResultScanner rows = table.getScanner(new Scan())) {
      rows.forEach(
          row ->
              row.listCells()
                  .forEach(
                      cell ->
                          cells.add(
                              Bytes.toHex(row.getRow())
                                  + " "
                                  + Bytes.toStringBinary(CellUtil.cloneQualifier(cell))
                                  + " "
                                  + Bytes.toHex(CellUtil.cloneValue(cell))
                                  + (timestamps ? " " + cell.getTimestamp() : ""))));
    }
    return cells;
  }

  static long second(String wallTime) {
    return LocalDateTime.parse(wallTime).atZone(MADRID).toEpochSecond();
  }

  private static byte[] row(int partition, String serial, long second) {
    long reversed = Long.MAX_VALUE / 1000 - second;
    return Md5.of(serial)
        .writeTo(
            ByteBuffer.allocate(26).putShort((short) partition).putLong(reversed - reversed % 3600))
        .array();
  }

  private static byte[] qualifier(long second, char field) {
    return ByteBuffer.allocate(4)
        .putShort((short) ((Long.MAX_VALUE / 1000 - second) % 3600))
        .put((byte) 1)
        .put((byte) field)
        .array();
  }

  /** Writes a difference as the platform does, with the server's timestamp. */
  void put(int partition, String serial, long second, float difference) throws IOException {
    try (Table table = hbase.table(names.byTime())) {
      table.put(
          new Put(row(partition, serial, second))
              .addColumn(FAMILY, qualifier(second, 'd'), Bytes.toBytes(difference))
              .addColumn(FAMILY, qualifier(second, 's'), Bytes.toBytes(serial)));
    }
  }

  /** Deletes the rows that hold some readings of a meter. */
  void delete(String serial, long... seconds) throws IOException {
    try (Table table = hbase.table(names.byTime())) {
      table.delete(
          new ArrayList<>(
              LongStream.of(seconds)
                  .mapToObj(second -> new Delete(row(0, serial, second)))
                  .toList()));
    }
  }

  void drop(TableName name) throws IOException {
    try (Admin admin = hbase.admin()) {
      admin.disableTable(name);
      admin.deleteTable(name);
    }
  }

  @Override
  public void close() throws IOException {
    hbase.close();
  }
}
