package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What commit b4e5e52 stored opens whole. The README beside the fixtures tells their history. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedDataIT {
  private static final String TABLES =
      " daiad.hbase.table.input=released:meter-measurements-by-time"
          + " daiad.hbase.table.output=released:meter-measurements-aggregate";

  @TempDir static Path folder;
  private static TestPipeline pipeline;

  private static final class Entry {
    final byte[] bytes;
    final long modified;

    Entry(byte[] bytes, long modified) {
      this.bytes = bytes;
      this.modified = modified;
    }
  }

  @BeforeAll
  static void restore() throws Exception {
    pipeline = new TestPipeline("released", folder);
    for (Map.Entry<String, Entry> file : unpack("root.tar.gz").entrySet()) {
      var path = new org.apache.hadoop.fs.Path(pipeline.root, file.getKey());
      try (OutputStream out = pipeline.hdfs.create(path)) {
        out.write(file.getValue().bytes);
      }
      pipeline.hdfs.setTimes(path, file.getValue().modified, -1);
      Path copy = folder.resolve("root").resolve(file.getKey());
      Files.createDirectories(copy.getParent());
      Files.write(copy, file.getValue().bytes);
    }
    try (InputStream in = fixture("cells.tsv.gz");
        Connection hbase = ConnectionFactory.createConnection(TestSandbox.conf())) {
      Map<String, List<String[]>> tables =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .map(line -> line.split("\t", -1))
              .collect(Collectors.groupingBy(cell -> cell[0]));
      for (List<String[]> cells : tables.values()) {
        restore(hbase, cells);
      }
    }
  }

  private static void restore(Connection hbase, List<String[]> cells) throws IOException {
    HexFormat hex = HexFormat.of();
    byte[] family = cells.get(0)[2].getBytes(UTF_8);
    try (Admin admin = hbase.getAdmin();
        Table table = hbase.getTable(TableName.valueOf("released", cells.get(0)[0]))) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(table.getName())
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of(family))
              .build());
      table.put(
          cells.stream()
              .map(
                  cell ->
                      new Put(hex.parseHex(cell[1]), Long.parseLong(cell[4]))
                          .addColumn(family, hex.parseHex(cell[3]), hex.parseHex(cell[5])))
              .toList());
    }
  }

  private static InputStream fixture(String name) throws IOException {
    return new GZIPInputStream(
        ReleasedDataIT.class.getResourceAsStream("/released/b4e5e52/" + name));
  }

  private static Map<String, Entry> unpack(String name) throws IOException {
    Map<String, Entry> files = new TreeMap<>();
    try (TarArchiveInputStream tar = new TarArchiveInputStream(fixture(name))) {
      for (TarArchiveEntry file = tar.getNextEntry(); file != null; file = tar.getNextEntry()) {
        files.put(
            file.getName(), new Entry(tar.readAllBytes(), file.getLastModifiedTime().toMillis()));
      }
    }
    return files;
  }

  private static Shell.Exit onTables(String line, Object... words) {
    Path members = folder.resolve("root/members");
    Shell.Exit exit =
        pipeline.run(
            line
                + " --tables readings"
                + TABLES
                + (line.contains("booking") ? "" : " " + TestTables.AT_READING),
            Stream.concat(
                    Stream.of(words),
                    Stream.of(
                        "--groups",
                        members.resolve("groups.csv"),
                        "--users",
                        members.resolve("users.csv")))
                .toArray());
    exit.succeeded();
    return exit;
  }

  private static Path export(String last) {
    onTables("export --from 2023-12-28 --to " + last, "--out", folder.resolve("export"));
    return folder.resolve("export");
  }

  @Test
  @Order(1)
  void theTablesGiveTheSameExport() throws IOException {
    Path export = export("2024-01-02");
    Map<String, Entry> released = unpack("export.tar.gz");
    assertThat(released).hasSize(6);
    assertThat(Files.readString(export.resolve("forecast-errors.csv")).replaceAll(",[^,]*\n", "\n"))
        .as("all but group_wape")
        .isEqualTo(new String(released.remove("forecast-errors.csv").bytes, UTF_8));
    released.forEach(
        (name, file) ->
            assertThat(export.resolve(name))
                .hasContent(withNewColumns(name, new String(file.bytes, UTF_8))));
  }

  private static String withNewColumns(String name, String released) {
    return switch (name) {
      case "aggregates.csv" ->
          released
              .replace("\n", ",0,0,0,\n")
              .replaceFirst(",0.*", ",estimated,missing,export,unit");
      case "rankings.csv" -> released.replace("\n", ",0\n").replaceFirst(",0.*", ",estimated");
      case "night-flow.csv" ->
          released.replace("\n", ",,\n").replaceFirst(",,\n", ",inflow,loss\n");
      default -> released;
    };
  }

  @Test
  @Order(2)
  void theRecordsShowEachDay() {
    assertThat(pipeline.status("2023-12-31")).containsPattern("done +22 s +87 +75 +2");
    assertThat(pipeline.status("2024-01-03")).contains("failed", "is disabled");
    assertThat(pipeline.run("logs --job 0000001-270103030649759-oozie-root-W").succeeded())
        .contains("1 withdrawn");
  }

  @Test
  @Order(3)
  void aMigrationThatDiesAtAnyWriteLeavesTheDataWholeAndIsFinishedByTheNext() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("d.csv"), "serial;time;difference\nunlisted;2023-12-29T12:00Z;1\n");
    int writes = 0;
    for (boolean died = true; died; writes += 1 + writes / 8) {
      DyingConnection.WRITES_LEFT.set(writes);
      died =
          pipeline.run("ingest" + TABLES + " --readings", file, DyingConnection.SETTING).status()
              != 0;
      theTablesGiveTheSameExport();
    }
    assertThat(writes).isGreaterThan(10);
  }

  @Test
  @Order(4)
  void forecastsWhoseRawRowsAreGoneKeepTheirTotals() throws IOException {
    String forecasts = " --tables forecasts" + TABLES.replace("measurements", "forecast");
    String query =
        "query --granularity year --format csv --group "
            + Files.readString(folder.resolve("root/members/groups.csv")).split(";")[1]
            + forecasts;
    String before = pipeline.run(query).succeeded();
    TestAdministrator.onHBase(
        admin -> {
          TableName byTime = TableName.valueOf("released:meter-forecast-by-time");
          admin.disableTable(byTime);
          admin.truncateTable(byTime, false);
        });
    Shell.Exit run =
        pipeline.run(
            "aggregate --from 2023-12-31 --to 2023-12-31 " + TestTables.AT_READING + forecasts,
            "--groups",
            folder.resolve("root/members/groups.csv"),
            "--users",
            folder.resolve("root/members/users.csv"));
    assertThat(run.succeeded()).doesNotContain("Wrote 0 rows");
    assertThat(run.err()).contains("2023-12-31", "are gone");
    assertThat(pipeline.run(query).succeeded()).isEqualTo(before).hasLineCount(3);
    theTablesGiveTheSameExport();
  }

  @Test
  @Order(5)
  void theNextRunTakesEveryReceiptAndChangesOnlyWhatWasPendingOrWrong() throws Exception {
    pipeline.deploy(
        "meterflow.zone=Europe/Madrid", "meterflow.table.create=true", TestTables.AT_READING);
    // The receipts must stand in for deliveries that were cleared away.
    pipeline.hdfs.delete(pipeline.path("landing", "2024-01-03"), true);
    pipeline.run("run --day 2024-01-03").succeeded();
    assertThat(pipeline.run("logs --day 2024-01-03").succeeded())
        .contains("Took the readings of 5 days", "96 new, 1 changed")
        // The unlisted meter's day, the dip's, those whose values gain periods, and the pending
        // one.
        .contains("Europe/Madrid: covered 2023-12-29, 2024-01-01 to 2024-01-03;");
    assertThat(pipeline.status("2024-01-03")).containsPattern("done .* 96 ");
    // Its forecasts are covered, and its files gain the new columns.
    assertThat(pipeline.revision("2023-12-31")).isEqualTo(3);
    assertThat(export("2024-01-03").resolve("aggregates.csv"))
        .content()
        .contains("YEAR,2023-01-01T00:00,4372.25,", "YEAR,2024-01-01T00:00,3383.75,");
  }

  @Test
  @Order(6)
  void theReceiptsAgreeWithTheStore() throws Exception {
    String before = Files.readString(export("2024-01-03").resolve("aggregates.csv"));
    pipeline.hdfs.delete(new org.apache.hadoop.fs.Path(pipeline.root, "landing"), true);
    pipeline.run("run --from 2023-12-30 --to 2024-01-03").succeeded();
    assertThat(pipeline.run("logs --day 2024-01-01").succeeded())
        .contains("Took the readings of 5 days", "0 new, 0 changed");
    assertThat(export("2024-01-03").resolve("aggregates.csv")).hasContent(before);
    assertThat(pipeline.exported("2024-01-01", "set-aside.csv")).contains("09:00:00+01:00,3,dip");
    assertThat(pipeline.exported("2023-12-31", "rejected.csv")).contains("yesterday");
  }

  @Test
  @Order(7)
  void aRebuildKeepsTheDayWhoseRawRowsAreGone() throws IOException {
    String before = Files.readString(export("2024-01-03").resolve("aggregates.csv"));
    assertThat(onTables("aggregate --from 2023-12-28 --to 2024-01-03").err())
        .contains("2023-12-28", "are gone");
    assertThat(export("2024-01-03").resolve("aggregates.csv")).hasContent(before);
  }

  @Test
  @Order(8)
  void theDefaultBookingRestatesEveryDayAndKeepsTheTotal() throws IOException {
    String before = Files.readString(export("2024-01-03").resolve("aggregates.csv"));

    assertThat(
            onTables("aggregate meterflow.booking=spread --from 2024-01-03 --to 2024-01-03").out())
        .contains("covered 2023-12-28 to 2024-01-03");

    String after = Files.readString(export("2024-01-03").resolve("aggregates.csv"));
    assertThat(after).isNotEqualTo(before);
    assertThat(years(after)).isEqualTo(years(before));
  }

  @Test
  @Order(9)
  void aUserIsErasedFromWhatTheReleaseStored() throws IOException {
    String user = "33333333-3333-3333-3333-333333333333";
    String settings = TABLES + " meterflow.booking=spread";
    pipeline.run("run --day 2024-01-03 meterflow.booking=spread").succeeded();
    String before = Files.readString(export("2024-01-03").resolve("aggregates.csv"));
    assertThat(pipeline.placesOf(user)).isNotEmpty();

    pipeline.run("erase --user " + user + settings).succeeded();

    assertThat(pipeline.placesOf(user)).isEmpty();
    pipeline.run("run --from 2023-12-30 --to 2024-01-03 meterflow.booking=spread").succeeded();
    assertThat(pipeline.placesOf(user)).isEmpty();
    assertThat(export("2024-01-03").resolve("aggregates.csv")).hasContent(before);
  }

  private static double years(String aggregates) {
    return Math.rint(
        1000
            * aggregates
                .lines()
                .filter(line -> line.matches("UTILITY.*YEAR.*"))
                .mapToDouble(line -> Double.parseDouble(line.split(",")[5]))
                .sum());
  }
}
