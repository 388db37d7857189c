package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forecasts from the tables, as input of the main job, and in the daily workflow. */
class ForecastIT {
  private static final Path TOWN =
      Path.of(System.getProperty("meterflow.checkout"), "examples/town");

  @TempDir Path folder;

  @Test
  void theTablesGiveWhatTheFilesGive() throws Exception {
    Path readings = TOWN.resolve("readings.csv");
    Path meters = TOWN.resolve("meters.csv");
    try (TestTables tables = new TestTables(folder)) {
      tables.run("ingest", "--readings", readings, "--meters", meters).succeeded();
      for (String days : List.of("--backtest=2", "--from=2024-03-18")) {
        Object[] common = {days, "--groups", TOWN.resolve("groups.csv"), "--out"};
        tables
            .run(
                "forecast",
                Stream.concat(
                        Stream.of(common),
                        Stream.of(folder.resolve("tables"), "--tables", "readings"))
                    .toArray())
            .succeeded();
        Shell.inThisProcess(
                Stream.of(
                        Stream.of("forecast", "--readings", readings, "--meters", meters),
                        Stream.of(common),
                        Stream.of(folder.resolve("files")))
                    .flatMap(part -> part)
                    .toArray())
            .succeeded();
        try (Stream<Path> files = Files.list(folder.resolve("tables"))) {
          assertThat(files.filter(file -> file.toString().endsWith(".csv")))
              .hasSizeGreaterThan(2)
              .allSatisfy(
                  file ->
                      assertThat(file)
                          .hasSameTextualContentAs(
                              folder.resolve("files").resolve(file.getFileName())));
        }
      }
    }
  }

  /** A steady forecast must not pass for a register, nor an escaped serial for another meter. */
  @Test
  void theMainJobScoresTheFolder() throws Exception {
    List<String> lines = new ArrayList<>(List.of("serial;time;register"));
    Stream.of("2024-05-01", "2024-05-02", "2024-05-03")
        .forEach(day -> lines.addAll(TestPipeline.hours("+3069", day, 2)));
    Path readings = Files.write(folder.resolve("readings.csv"), lines);
    Shell.inThisProcess(
            "forecast",
            "--readings",
            readings,
            "--zone",
            TestPipeline.ATHENS,
            "--from",
            "2024-05-02",
            "--out",
            folder.resolve("next"))
        .succeeded();

    Shell.inThisProcess(
            "aggregate",
            "--readings",
            readings,
            "--forecasts",
            folder.resolve("next"),
            "--zone",
            TestPipeline.ATHENS,
            "--out",
            folder.resolve("out"))
        .succeeded();

    assertThat(folder.resolve("out/forecast-errors.csv"))
        .content()
        .contains("DAY,2024-05-02T00:00,48,48,0,0,0,0\n");
  }

  @Test
  void theWorkflowForecastsTheDaysForWhichNothingIsDelivered() throws Exception {
    TestPipeline pipeline = new TestPipeline("foresight", folder);
    pipeline.deploy(
        "meterflow.forecast.daily=true",
        "meterflow.forecast.days=3",
        "meterflow.daiad.mirror=true",
        "input.scale=10");
    for (String day : List.of("2024-05-01", "2024-05-02", "2024-05-03", "2024-05-04")) {
      pipeline.stageReadings(
          day, List.of(TestPipeline.hours("A", day, 1), TestPipeline.hours("B", day, 2)));
    }

    assertThat(pipeline.run("submit meter-daily --day 2024-05-02 --wait").succeeded())
        .containsPattern("2024-05-02 +done");

    assertThat(pipeline.exported("2024-05-02", "forecast-errors.csv"))
        .contains("UTILITY,u,,DAY,2024-05-02T00:00,720,720,0,0,0,0\n");
    assertThat(
            pipeline.hdfs.exists(
                new org.apache.hadoop.fs.Path(
                    pipeline.path("forecasts", "2024-05-03"), "group-forecasts.csv")))
        .isTrue();
    try (Connection hbase = ConnectionFactory.createConnection(TestSandbox.conf());
        Table mirror = hbase.getTable(TableName.valueOf("foresight:meter-forecast-by-time"));
        ResultScanner rows = mirror.getScanner(new Scan())) {
      assertThat(StreamSupport.stream(rows.spliterator(), false).mapToInt(Result::size).sum())
          .as("two cells for each hour of two meters and four days")
          .isEqualTo(2 * 24 * 2 * 4);
    }

    // One value for a day that has hours already, which must not be added to them.
    pipeline.stage(
        "2024-05-03",
        "forecasts",
        pipeline.file("forecast", List.of("A;2024-05-04T07:30;5", "A;2024-05-03T07:30;4")));
    pipeline.run("run --day 2024-05-03").succeeded();
    assertThat(pipeline.exported("2024-05-03", "forecast-aggregates.csv"))
        .contains("UTILITY,u,,DAY,2024-05-03T00:00,40,");
    pipeline.run("run --day 2024-05-04").succeeded();
    assertThat(pipeline.exported("2024-05-04", "forecast-aggregates.csv"))
        .contains("UTILITY,u,,DAY,2024-05-04T00:00,50,", "UTILITY,u,,WEEK,2024-04-29T00:00,1530,");

    pipeline.stage(
        "2024-05-01",
        "forecasts",
        pipeline.file(
            "forecast",
            List.of("A;2024-05-05T01:00;1", "A;2024-05-06T01:00;1", "A;2024-05-07T01:00;1")));
    pipeline.run("run --day 2024-05-04").succeeded();
    assertThat(pipeline.exported("2024-05-04", "forecast-aggregates.csv"))
        .contains("UTILITY,u,,MONTH,2024-05-01T00:00,120,");
  }
}
