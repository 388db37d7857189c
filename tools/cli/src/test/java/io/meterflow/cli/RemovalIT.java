package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.Md5;
import io.meterflow.runtime.InputPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Erasure and retention in the daily workflow. */
class RemovalIT {
  private static final List<String> DAYS =
      List.of("2024-04-29", "2024-04-30", "2024-05-01", "2024-05-02");
  private static final String ZONE = ";" + TestPipeline.ATHENS;

  @TempDir Path folder;
  private TestPipeline pipeline;
  private String name;

  private void open(String own, String... settings) throws IOException {
    name = own;
    pipeline = new TestPipeline(name, folder);
    pipeline.deploy(
        Stream.concat(
                Stream.of(
                    "meterflow.daiad.mirror=true",
                    "meterflow.export.meter-days=true",
                    "meterflow.export.meter-hours=true"),
                Stream.of(settings))
            .toArray());
  }

  private void stageMembers(String option, String... lines) throws IOException {
    pipeline
        .run("stage --" + option, Files.write(folder.resolve(option + ".csv"), List.of(lines)))
        .succeeded();
  }

  /** Uneven steps at twenty past, so that each lies in two hours, with a gap and a misread. */
  private static List<String> uneven(String serial, String day) {
    return hours(serial, day, 7).stream()
        .map(line -> line.split(";"))
        .filter(line -> !line[1].matches(".*30T1[1-5].*"))
        .map(
            line ->
                line[0]
                    + ";"
                    + line[1].replace(":00", ":20")
                    + ";"
                    + (line[1].endsWith("01T09:00")
                        ? 3
                        : Double.parseDouble(line[2]) + Math.floorMod(line[1].hashCode(), 5)))
        .toList();
  }

  private void runFourDays() throws IOException {
    stageMembers(
        "groups",
        "UTILITY;u;;A" + ZONE,
        "UTILITY;u;;SECRET1" + ZONE,
        "UTILITY;u;;SHARED" + ZONE,
        "SET;s;;SECRET1" + ZONE,
        "SET;t;;SHARED" + ZONE);
    stageMembers(
        "users",
        "serial;user key;username;from;to",
        "A;ka;first;;",
        "SECRET1;key-one;Name One;;",
        "SHARED;kb;before;;2024-04-29",
        "SHARED;key-two;Name Two;2024-04-30;2024-05-01",
        "SHARED;kc;after;2024-05-02;");
    stageMembers("meters", "serial,multiplier", "SECRET1,2", "A,1");
    for (String day : DAYS) {
      pipeline.stageReadings(
          day, List.of(hours("A", day, 1), uneven("SECRET1", day), uneven("SHARED", day)));
    }
    pipeline.run("run --from 2024-04-29 --to 2024-05-02").succeeded();
  }

  /** The figures of every row of every export, less its extremes and counts. */
  private List<String> sums(List<String> days) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String day : days) {
      pipeline
          .exported(day, "aggregates.csv")
          .lines()
          .map(line -> line.split(",", -1))
          .map(row -> String.join(",", row[1], row[3], row[4], row[5], row[11], row[12]))
          .forEach(rows::add);
    }
    return rows;
  }

  private void dropTables() throws IOException {
    TestAdministrator.onHBase(
        admin -> {
          for (TableName table : admin.listTableNamesByNamespace(name)) {
            admin.disableTable(table);
            admin.deleteTable(table);
          }
        });
  }

  @Test
  void aMeterIsFoundNowhereAndItsSumsStay() throws Exception {
    open("forget", "meterflow.forecast.daily=true", "meterflow.forecast.days=1");
    runFourDays();
    pipeline.stageReadings(
        "2024-05-02",
        List.of(
            hours("A", "2024-05-02", 1),
            uneven("SECRET1", "2024-05-02"),
            uneven("SHARED", "2024-05-02")));
    assertThat(pipeline.run("erase --serial SECRET1").refused())
        .contains("No run has taken", "Nothing was erased");
    pipeline.run("run --day 2024-05-02").succeeded();
    List<String> sums = sums(DAYS);
    String errors = pipeline.exported("2024-05-01", "forecast-errors.csv");
    Set<String> before = pipeline.placesOf("SECRET1");

    assertThat(pipeline.run("erase --serial secret1").refused()).contains("Neither the tables nor");
    assertThat(pipeline.run("erase --user nobody").refused()).contains("Neither the tables nor");
    assertThat(pipeline.run("erase --serial SECRET1 --dry-run").succeeded())
        .contains(
            "/forget/landing/2024/04/29: the whole folder",
            "/forget/members/groups.csv",
            "91 values");
    assertThat(pipeline.placesOf("SECRET1")).hasSizeGreaterThan(30).isEqualTo(before);

    // A file where its record belongs stops it at the very end, as a kill would anywhere.
    org.apache.hadoop.fs.Path obstacle =
        new org.apache.hadoop.fs.Path("/forget/state/erasures/readings");
    pipeline.hdfs.create(obstacle).close();
    pipeline.run("erase --serial SECRET1").failed();
    pipeline.hdfs.delete(obstacle, false);
    assertThat(pipeline.run("run --day 2024-05-02").refused())
        .contains("An erasure has not finished");
    assertThat(pipeline.run("erase --serial A").refused()).contains("'SECRET1' has not finished");
    pipeline.run("erase --serial SECRET1").succeeded();

    for (int round = 0; round < 3; round++) {
      assertThat(Stream.of("SECRET1", "key-one", "Name One"))
          .allSatisfy(secret -> assertThat(pipeline.placesOf(secret)).as(secret).isEmpty());
      assertThat(sums(DAYS)).as("round " + round).isEqualTo(sums);
      assertThat(pipeline.exported("2024-05-01", "forecast-errors.csv")).isEqualTo(errors);
      assertThat(pipeline.exported("2024-05-01", "rankings.csv"))
          .contains("UTILITY,u,,DAY,2024-05-01T00:00,top,1,SHARED,", "top,2,A,")
          .doesNotContain("top,3", "SET,s,");
      assertThat(pipeline.exported("2024-05-01", "report.html").contains("has been erased"))
          .isEqualTo(round == 0);
      if (round == 1) {
        dropTables();
      }
      if (round < 2) {
        pipeline.run("run --from 2024-04-29 --to 2024-05-02").succeeded();
      }
    }

    stageMembers(
        "groups", "UTILITY;u;;A" + ZONE, "UTILITY;u;;SECRET1" + ZONE, "SET;s;;SECRET1" + ZONE);
    pipeline.stageReadings(
        "2024-05-03",
        List.of(
            hours("A", "2024-05-03", 1),
            uneven("SECRET1", "2024-05-02"),
            hours("SECRET1", "2024-05-03", 7)));
    pipeline.run("run --day 2024-05-03").succeeded();
    assertThat(pipeline.exported("2024-05-02", "meter-days.csv")).doesNotContain("SECRET1");
    assertThat(pipeline.exported("2024-05-03", "meter-days.csv"))
        .contains("SECRET1,2024-05-03,161,");
  }

  private void assertNoHashLiesWithANamelessPart() throws IOException {
    List<byte[]> hashes = new ArrayList<>();
    TestAdministrator.onHBase(
        admin -> {
          try (Table store =
                  admin
                      .getConnection()
                      .getTable(TableName.valueOf(name + ":meter-measurements-by-time-store"));
              ResultScanner rows =
                  store.getScanner(new Scan().setStartStopRowForPrefixScan(new byte[] {'e'}))) {
            for (Result row : rows) {
              assertThat(row.rawCells()).singleElement().matches(cell -> cell.getTimestamp() == 1);
              if (CellUtil.cloneQualifier(row.rawCells()[0])[0] == 'h') {
                hashes.add(Arrays.copyOfRange(row.value(), Md5.BYTES, 2 * Md5.BYTES));
              }
            }
          }
        });
    // Each of the two erasures has a hash for its meter's times, and one for its point's days.
    assertThat(hashes).hasSize(4);
    FileStatus[] files =
        pipeline.hdfs.listStatus(
            new org.apache.hadoop.fs.Path(pipeline.root, "state/erasures/readings"));
    assertThat(files).hasSize(3);
    for (FileStatus file : files) {
      try (InputStream in = pipeline.hdfs.open(file.getPath())) {
        String bytes = HexFormat.of().formatHex(in.readAllBytes());
        assertThat(hashes)
            .map(hash -> bytes.contains(HexFormat.of().formatHex(hash)))
            .containsOnly(file.getPath().getName().equals("hashes"));
      }
    }
  }

  @Test
  void aUsersDaysGoAndTheMetersOthersStay() throws Exception {
    open("tenant");
    runFourDays();
    List<String> sums = sums(DAYS);

    assertThat(pipeline.run("erase --user key-two").succeeded())
        .contains("'SHARED', on 2024-04-30 to 2024-05-01");
    assertThat(pipeline.run("erase --user key-one").succeeded())
        .contains("'SECRET1', with its serial");
    assertNoHashLiesWithANamelessPart();

    for (int round = 0; round < 2; round++) {
      assertThat(Stream.of("key-two", "Name Two", "SECRET1"))
          .allSatisfy(secret -> assertThat(pipeline.placesOf(secret)).as(secret).isEmpty());
      assertThat(sums(DAYS)).as("round " + round).isEqualTo(sums);
      assertThat(pipeline.exported("2024-04-30", "meter-hours.csv")).doesNotContain("SHARED");
      assertThat(
              pipeline
                  .exported("2024-04-30", "rankings.csv")
                  .lines()
                  .filter(line -> line.matches(".*,(HOUR|DAY),.*")))
          .isNotEmpty()
          .noneMatch(line -> line.contains("SHARED"));
      assertThat(pipeline.exported("2024-05-02", "rankings.csv"))
          .contains("SET,t,,DAY,2024-05-02T00:00,top,1,SHARED,kc,after,");
      if (round == 0) {
        pipeline.run("run --from 2024-04-29 --to 2024-05-02").succeeded();
      }
    }
    assertThat(
            pipeline
                .run(
                    "meter SHARED --show readings --from 2024-04-29 --to 2024-05-02"
                        + " daiad.hbase.table.input=tenant:meter-measurements-by-time")
                .succeeded())
        .contains("2024-04-29", "2024-05-02")
        .doesNotContain("2024-04-30", "2024-05-01");
  }

  @Test
  void oldReadingsExpireAndTheirTotalsStay() throws Exception {
    open("expire", "meterflow.keep.readings-days=100", "meterflow.keep.exports-days=103");
    List<String> old = List.of("2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04");
    for (String day : old) {
      pipeline.stageReadings(day, List.of(hours("A", day, 1), hours("B", day, 2)));
    }
    pipeline.run("run --from 2024-01-01 --to 2024-01-04").succeeded();
    pipeline.stageReadings(
        "2024-04-12",
        LocalDate.parse("2024-01-05")
            .datesUntil(LocalDate.parse("2024-04-13"))
            .map(LocalDate::toString)
            .flatMap(day -> Stream.of(hours("A", day, 1), hours("B", day, 2)))
            .toList());

    assertThat(pipeline.run("run --day 2024-04-12").succeeded())
        .contains("Deleted 142 expired values");

    assertThat(old)
        .map(day -> pipeline.hdfs.exists(pipeline.path("landing", day)))
        .containsExactly(false, false, false, true);
    assertThat(
            pipeline.hdfs.listStatus(
                new org.apache.hadoop.fs.Path("/expire/state/receipts/readings"),
                InputPaths::isVisible))
        .hasSize(2);
    assertThat(
            pipeline.hdfs.exists(
                new org.apache.hadoop.fs.Path(
                    pipeline.path("exports", "2024-01-02"), "meter-hours.csv")))
        .isFalse();
    List<String> sums = sums(old.subList(1, 3));

    pipeline.stageReadings(
        "2024-04-13",
        List.of(
            hours("A", "2024-04-13", 1),
            hours("B", "2024-04-13", 2),
            hours("C", "2024-01-02", 9),
            hours("A", "2024-01-02", 5)));
    assertThat(pipeline.run("run --day 2024-04-13").succeeded())
        .contains("Deleted 48 expired values", "Deleted /expire/exports/2024/01/01,");
    assertThat(
            pipeline
                .exported("2024-04-13", "set-aside.csv")
                .lines()
                .filter(line -> line.contains("expired day")))
        .hasSize(48);
    pipeline
        .run(
            "aggregate --tables readings --allow-empty --from 2024-01-01 --to 2024-01-04"
                + " daiad.hbase.table.input=expire:meter-measurements-by-time"
                + " daiad.hbase.table.output=expire:meter-measurements-aggregate",
            "--groups",
            folder.resolve("groups.csv"),
            "--users",
            folder.resolve("users.csv"))
        .succeeded();
    pipeline.run("run --from 2024-01-02 --to 2024-01-05").succeeded();

    assertThat(sums(old.subList(1, 3)))
        .containsAll(sums.stream().filter(row -> row.matches(".*(HOUR|DAY).*")).toList());
    assertThat(pipeline.exported("2024-01-05", "aggregates.csv"))
        .contains("UTILITY,u,,DAY,2024-01-05T00:00,72,", "UTILITY,u,,MONTH,2024-01-01T00:00,2232,");
    TestAdministrator.onHBase(
        admin -> {
          try (Table mirror =
                  admin
                      .getConnection()
                      .getTable(TableName.valueOf("expire:meter-measurements-by-user"));
              ResultScanner rows = mirror.getScanner(new Scan())) {
            // From 5 January on, less the hour that the clock skipped, and the register before.
            assertThat(rows).hasSize(2 * (100 * 24 - 1 + 1));
          }
        });
  }

  @Test
  void tablesThatAreFilledByHandNeedNoWorkflow() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      Path town = TestSandbox.CHECKOUT.resolve("examples/town");
      Object[] members = {
        "--tables",
        "readings",
        "--groups",
        town.resolve("groups.csv"),
        "--users",
        town.resolve("users.csv")
      };
      Object[] month = {"--from", "2024-03-01", "--to", "2024-03-31"};
      Function<String, Object[]> export =
          out ->
              Stream.of(members, month, new Object[] {"--out", folder.resolve(out)})
                  .flatMap(Stream::of)
                  .toArray();
      tables
          .run(
              "ingest",
              "--readings",
              town.resolve("readings.csv"),
              "--meters",
              town.resolve("meters.csv"))
          .succeeded();
      tables.run("aggregate", members).succeeded();
      tables.run("export", export.apply("before")).succeeded();

      assertThat(tables.run("erase", "--serial", "WM0000012B", "meterflow.root=/by-hand").refused())
          .contains("supply point 'WM0000012'");
      tables.run("erase", "--serial", "WM0000012", "meterflow.root=/by-hand").succeeded();
      tables.run("aggregate", members).succeeded();
      tables.run("aggregate", Stream.of(members, month).flatMap(Stream::of).toArray()).succeeded();
      tables.run("export", export.apply("after")).succeeded();

      for (String file : List.of("aggregates.csv", "balance.csv")) {
        assertThat(folder.resolve("after").resolve(file))
            .hasSameTextualContentAs(folder.resolve("before").resolve(file));
      }
      assertThat(folder.resolve("before/rankings.csv")).content().contains("WM0000012");
      assertThat(folder.resolve("after/rankings.csv")).content().doesNotContain("WM0000012");
    }
  }
}
