package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.wiser.Wiser;

/** Days that are not what they seem, what late data changes, and the tables for SQL. */
class HonestDaysIT {
  @TempDir Path folder;

  private static void stage(TestPipeline pipeline, String day, String of, String... serials)
      throws IOException {
    pipeline.stageReadings(
        day, Stream.of(serials).map(serial -> hours(serial, of, serial.charAt(0) - '@')).toList());
  }

  /** Copies the tables to a folder, and declares them to DuckDB. */
  private static Connection sqlTables(TestPipeline pipeline, Path copy) throws Exception {
    pipeline.hdfs.copyToLocalFile(
        false,
        new org.apache.hadoop.fs.Path(pipeline.root, "tables"),
        new org.apache.hadoop.fs.Path(copy.toUri()),
        true);
    Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckdb.createStatement()) {
      statement.execute(pipeline.run("ddl --engine duckdb --location", copy).succeeded());
    }
    return duckdb;
  }

  private static List<String> rows(Connection duckdb, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = duckdb.createStatement();
        ResultSet found = statement.executeQuery(query)) {
      while (found.next()) {
        rows.add(found.getString(1));
      }
    }
    return rows;
  }

  @Test
  void aStaleFileAndADayThatNeverComesAreMailed() throws Exception {
    TestPipeline pipeline = new TestPipeline("stale", folder);
    pipeline.deploy("meterflow.mail.to=operations@example.org", "meterflow.delivery.wait-min=0");
    stage(pipeline, "2024-05-01", "2024-05-01", "A", "B", "C");
    pipeline.run("run --day 2024-05-01").succeeded();
    pipeline.run("status --check").succeeded();
    stage(pipeline, "2024-05-02", "2024-05-01", "A", "B", "C");
    Wiser mail = TestPipeline.startMailServer();
    try {
      Shell.Exit waited =
          pipeline.run(
              "schedule meter-daily --start 2024-05-02 --end 2024-05-03 --zone Europe/Athens"
                  + " --wait");

      assertThat(waited.failed()).contains("2024-05-02 is incomplete", "Not done: 2024-05-03.");
      assertThat(mail.getMessages())
          .map(
              message -> new String(message.getData(), StandardCharsets.UTF_8).replace("=\r\n", ""))
          .satisfiesExactly(
              text -> assertThat(text).contains("2024-05-02 is incomplete. No meter has readings"),
              text ->
                  assertThat(text).contains("2024-05-03 is missing", "/stale/landing/2024/05/03"));
    } finally {
      mail.stop();
    }
    assertThat(pipeline.run("status --check").failed())
        .contains("2024-05-02 incomplete", "2024-05-03 missing");
    assertThat(pipeline.run("status --format prometheus").succeeded())
        .contains(
            "meterflow_last_good_day_timestamp_seconds{workflow=\"meter-daily\"} 1714521600\n",
            "meterflow_bad_days{workflow=\"meter-daily\"} 2\n");

    pipeline.stageReadings(
        "2024-05-03",
        List.of(
            hours("A", "2024-05-02", 1),
            hours("B", "2024-05-02", 2),
            hours("C", "2024-05-02", 3),
            hours("A", "2024-05-03", 1)));
    Shell.Exit third = pipeline.run("run --day 2024-05-03");

    assertThat(third.succeeded()).containsPattern("2024-05-03 +incomplete");
    assertThat(third.err()).contains("Only 33% as many meters have readings as on the day before.");
    JsonNode days =
        new ObjectMapper().readTree(pipeline.run("status --format json").succeeded()).get("days");
    assertThat(days.findValuesAsText("state")).containsExactly("done", "done", "incomplete");
    assertThat(days.findValuesAsText("completeness")).containsExactly("1.0", "1.0", "0.333333");
  }

  @Test
  void lateDataIsListedAndTheSqlTablesFollow() throws Exception {
    TestPipeline pipeline = new TestPipeline("late", folder);
    pipeline.deploy("meterflow.export.meter-days=true", "meterflow.leak.hours=30");
    // The first delivery has history, for days that never get an export.
    pipeline.stageReadings(
        "2023-12-31",
        Stream.of("2023-12-29", "2023-12-30", "2023-12-31")
            .flatMap(day -> Stream.of(hours("A", day, 1), hours("B", day, 2)))
            .toList());
    pipeline.run("run --day 2023-12-31").succeeded();
    stage(pipeline, "2024-01-01", "2024-01-01", "A", "B");
    pipeline.run("run --day 2024-01-01").succeeded();
    pipeline.stageReadings(
        "2024-01-02",
        List.of(
            hours("A", "2024-01-02", 1),
            hours("B", "2024-01-02", 2),
            Stream.of("2023-12-30", "2023-12-31", "2024-01-01", "2024-01-02")
                .flatMap(day -> hours("C", day, 10).stream())
                .toList()));

    pipeline.run("run --day 2024-01-02").succeeded();

    assertThat(pipeline.exported("2023-12-31", "changes.csv"))
        .startsWith("group_type,group_key,area_key,granularity,bucket,before,after,cause\n")
        .contains(
            "UTILITY,u,,HOUR,2023-12-31T05:00,3,13,delivery\n",
            "UTILITY,u,,DAY,2023-12-31T00:00,72,312,delivery\n")
        .doesNotContain("SET,s,,DAY");
    assertThat(pipeline.exported("2024-01-02", "changes.csv").lines().skip(1))
        .containsExactly(
            "SET,s,,DAY,2024-01-01T00:00,46,48,delivery",
            "UTILITY,u,,DAY,2023-12-30T00:00,72,312,delivery",
            "UTILITY,u,,DAY,2023-12-31T00:00,72,312,delivery",
            "UTILITY,u,,DAY,2024-01-01T00:00,69,312,delivery",
            "UTILITY,u,,MONTH,2023-12-01T00:00,216,696,delivery");
    assertThat(pipeline.status("2024-01-02")).containsPattern(" 1 +5$");

    assertThat(pipeline.run("ddl").succeeded())
        .contains(
            "CREATE EXTERNAL TABLE IF NOT EXISTS `meterflow`.`aggregates`",
            "sync_partition_metadata('meterflow', 'alerts'");
    try (Connection duckdb = sqlTables(pipeline, folder.resolve("it's here"))) {
      for (String granularity : List.of("hour", "day", "week", "month", "year")) {
        List<String> queried =
            pipeline
                .run(
                    "query --group u --from 2023-01-01 --to 2024-12-31 --format csv"
                        + " daiad.hbase.table.input=late:meter-measurements-by-time"
                        + " daiad.hbase.table.output=late:meter-measurements-aggregate"
                        + " --granularity "
                        + granularity)
                .succeeded()
                .lines()
                .toList();
        List<String> header = List.of(queried.get(0).split(","));
        assertThat(
                rows(
                    duckdb,
                    "SELECT strftime(bucket, '%Y-%m-%dT%H:%M ') || sum::INT FROM"
                        + " meterflow.aggregates WHERE group_key = 'u' AND area_key IS NULL AND"
                        + " lower(granularity) = '"
                        + granularity
                        + "' ORDER BY bucket"))
            .isNotEmpty()
            .isEqualTo(
                queried.stream()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .map(row -> row[header.indexOf("bucket")] + " " + row[header.indexOf("sum")])
                    .toList());
      }
      assertThat(
              rows(
                  duckdb,
                  "SELECT month || ' ' || day || ' ' || total::INT FROM meterflow.meter_days WHERE"
                      + " serial = 'C' ORDER BY day"))
          .containsExactly(
              "2023-12 2023-12-30 240",
              "2023-12 2023-12-31 240",
              "2024-01 2024-01-01 240",
              "2024-01 2024-01-02 230");
      assertThat(
              rows(
                  duckdb,
                  "SELECT serial || ' ' || typeof(since) || ' ' || (until IS NULL) FROM"
                      + " meterflow.alerts WHERE kind = 'leak' ORDER BY 1"))
          .containsExactlyElementsOf(
              Stream.of("A", "B", "C")
                  .map(serial -> serial + " TIMESTAMP WITH TIME ZONE true")
                  .toList());
    }

    Path groups =
        Files.write(
            folder.resolve("groups.csv"),
            Stream.of("UTILITY;u;;A", "UTILITY;u;;B", "UTILITY;u;;C", "SET;s;;A")
                .map(line -> line + ";" + TestPipeline.ATHENS)
                .toList());
    pipeline.run("stage --groups", groups).succeeded();
    pipeline.run("run --day 2024-01-01 --restate").succeeded();
    assertThat(pipeline.exported("2024-01-02", "changes.csv"))
        .contains("SET,s,,DAY,2024-01-02T00:00,46,23,members\n");
    pipeline
        .run(
            "stage --meters",
            Files.write(folder.resolve("meters.csv"), List.of("serial,multiplier", "C,2")))
        .succeeded();
    pipeline.run("run --day 2024-01-02").succeeded();
    assertThat(pipeline.exported("2024-01-02", "changes.csv"))
        .contains("UTILITY,u,,DAY,2023-12-30T00:00,312,552,meters file\n");
  }

  /** With this many groups, the days of the history are taken a few at a time. */
  @Test
  void theHistoryOfManyGroupsReachesTheSqlTablesWhole() throws Exception {
    TestPipeline pipeline = new TestPipeline("wide", folder);
    pipeline.deploy();
    Path groups =
        Files.write(
            folder.resolve("groups.csv"),
            IntStream.range(0, 1500)
                .mapToObj(set -> "SET;s" + set + ";;A;" + TestPipeline.ATHENS)
                .toList());
    pipeline.run("stage --groups", groups).succeeded();
    // The meter is read daily, and is silent from the 4th to the 9th.
    pipeline.stage(
        "2024-05-13",
        "readings",
        pipeline.file(
            "register",
            IntStream.of(1, 2, 3, 4, 9, 10, 11, 12, 13, 14)
                .mapToObj(day -> "A;2024-05-%02dT00:00;%d".formatted(day, 1000 + 10 * day))
                .toList()));
    pipeline.run("run --day 2024-05-13").succeeded();

    try (Connection duckdb = sqlTables(pipeline, folder.resolve("copy"))) {
      assertThat(
              rows(
                  duckdb,
                  "SELECT granularity || ' ' || count(*) || ' ' || sum(sum)::INT FROM"
                      + " meterflow.aggregates WHERE sum > 0 GROUP BY granularity ORDER BY 1"))
          .containsExactly(
              "DAY 19500 195000", "MONTH 1500 195000", "WEEK 4500 195000", "YEAR 1500 195000");
      assertThat(rows(duckdb, "SELECT kind || ' ' || volume::INT FROM meterflow.alerts"))
          .containsExactly("silent 50");
    }
  }
}
