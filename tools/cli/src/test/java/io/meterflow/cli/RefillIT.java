package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daily workflow meets history that its tables lack. */
class RefillIT {
  private static final List<String> DAYS = List.of("2024-05-01", "2024-05-02", "2024-05-03");

  @TempDir Path folder;

  private static List<String> exports(TestPipeline pipeline) throws IOException {
    List<String> files = new ArrayList<>();
    for (String day : DAYS) {
      for (String name : List.of("aggregates.csv", "forecast-aggregates.csv", "summary.json")) {
        files.add(pipeline.exported(day, name));
      }
    }
    return files;
  }

  private static String query(TestPipeline pipeline, String line, String stem) {
    return pipeline
        .run(line + " --group u --format csv daiad.hbase.table.output=" + stem + "-aggregate")
        .succeeded();
  }

  @Test
  void newAndEmptiedTablesAreRefilledAndTheExportsStay() throws Exception {
    TestPipeline pipeline = new TestPipeline("refilled", folder);
    pipeline.deploy();
    pipeline.stage(
        DAYS.get(0), "forecasts", pipeline.file("difference", List.of("A;2024-05-01T05:00;2")));
    pipeline.stageReadings(DAYS.get(0), List.of(hours("A", DAYS.get(0), 1)));
    pipeline.run("run --day " + DAYS.get(0)).succeeded();
    for (String day : DAYS.subList(1, 3)) {
      pipeline.stageReadings(day, List.of(hours("A", day, 1)));
    }
    pipeline.run("run --from " + DAYS.get(1) + " --to " + DAYS.get(2)).succeeded();
    List<String> exported = exports(pipeline);
    String days = query(pipeline, "query", "refilled:meter-measurements");

    String stem = "refilled:new-measurements";
    pipeline
        .run(
            "deploy meterflow.table.create=true",
            "daiad.hbase.table.input=" + stem + "-by-time",
            "daiad.hbase.table.output=" + stem + "-aggregate")
        .succeeded();
    pipeline.run("run --day " + DAYS.get(2)).succeeded();
    assertThat(exports(pipeline)).isEqualTo(exported);
    assertThat(query(pipeline, "query", stem)).isEqualTo(days).hasLineCount(4);

    TestAdministrator.onHBase(
        admin -> {
          for (TableName table : admin.listTableNamesByNamespace("refilled")) {
            if (table.getQualifierAsString().startsWith("new-")) {
              admin.disableTable(table);
              admin.truncateTable(table, false);
            }
          }
        });
    pipeline.run("run --day " + DAYS.get(2)).succeeded();
    assertThat(exports(pipeline)).isEqualTo(exported);
    assertThat(query(pipeline, "query --tables forecasts", "refilled:new-forecast"))
        .contains("2024-05-01T00:00,2,");
  }

  @Test
  void aYearInOneDeliveryIsAggregatedAndAnExportOutlastsItsReadings() throws Exception {
    TestPipeline pipeline = new TestPipeline("history", folder);
    pipeline.deploy();
    List<String> year =
        IntStream.rangeClosed(1, 12).mapToObj("A;2023-%02d-25T12:00;5"::formatted).toList();
    pipeline.stage("2023-12-25", "readings", pipeline.file("difference", year));
    pipeline.run("run --day 2023-12-25").succeeded();
    assertThat(query(pipeline, "query --granularity month", "history:meter-measurements"))
        .hasLineCount(13)
        .contains("2023-01-01T00:00,5,");

    String exported = pipeline.exported("2023-12-25", "aggregates.csv");
    for (String lost : List.of("landing", "state/receipts")) {
      pipeline.hdfs.delete(new org.apache.hadoop.fs.Path(pipeline.root, lost), true);
    }
    pipeline
        .run(
            "deploy meterflow.table.create=true daiad.hbase.table.input=history:other-by-time"
                + " daiad.hbase.table.output=history:other-aggregate")
        .succeeded();
    pipeline.stage(
        "2023-12-26", "readings", pipeline.file("difference", List.of("A;2023-12-26T12:00;1")));
    pipeline.run("run --from 2023-12-25 --to 2023-12-26").refused();
    assertThat(pipeline.status("2023-12-25")).contains("failed", "its export is kept");
    assertThat(pipeline.exported("2023-12-25", "aggregates.csv")).isEqualTo(exported);
    assertThat(pipeline.status("2023-12-26")).contains("done");
  }
}
