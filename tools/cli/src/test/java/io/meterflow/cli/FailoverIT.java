package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.tables.state.RunLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FailoverIT {
  private static final TableName LOCKS =
      TableName.valueOf("daiad:meter-measurements-by-time-meterflow");
  private static final List<String> DAYS = List.of("2024-05-01", "2024-05-02");
  private static final List<String> METERS =
      IntStream.range(0, 2000).mapToObj(number -> "M" + number).toList();

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void aDayOutlastsTheActiveNameNodeAndTheServerOfAllItsRegions() throws Exception {
    RedundantSandbox cluster = new RedundantSandbox(folder);
    Shell shell = cluster.shell;
    try {
      cluster.start();
      stage(shell);
      shell.meterflow("run --day " + DAYS.get(0)).succeeded();
      try (Connection hbase = cluster.hbase();
          Admin admin = hbase.getAdmin();
          Table locks = hbase.getTable(LOCKS)) {
        cluster.loadSecondRegionServer(admin);

        Background<Shell.Exit> day =
            Background.start(
                () -> shell.meterflow("submit meter-daily --wait --day " + DAYS.get(1)));
        awaitHolder(locks, "ingest", day);
        cluster.failOver();
        awaitHolder(locks, "aggregation", day);
        cluster.killRegionServer();

        assertThat(day.await().succeeded()).containsPattern(DAYS.get(1) + " +done");
        assertThat(admin.getRegionServers()).hasSize(1);
      }
      for (String day : DAYS) {
        assertExportEqualsFileJob(shell, day);
      }
    } finally {
      cluster.stop();
    }
  }

  private void stage(Shell shell) throws Exception {
    Files.write(
        folder.resolve("groups.csv"),
        METERS.stream().map(meter -> "UTILITY;u;;" + meter + ";" + TestPipeline.ATHENS).toList());
    shell.meterflow("deploy meterflow.retry.wait-min=1").succeeded();
    for (String day : DAYS) {
      List<String> lines = new ArrayList<>(List.of("serial;time;register"));
      for (int at = 0; at < METERS.size(); at++) {
        lines.addAll(TestPipeline.hours(METERS.get(at), day, 1 + at % 50));
      }
      shell
          .meterflow(
              "stage --groups groups.csv --day " + day + " --readings",
              Files.write(folder.resolve(day + ".csv"), lines))
          .succeeded();
    }
  }

  /** Waits until a step is at work on the tables. */
  private static void awaitHolder(Table locks, String activity, Background<Shell.Exit> day)
      throws Exception {
    while (!new String(locks.get(new Get(RunLock.ROW)).value(), ISO_8859_1).contains(activity)) {
      assertThat(day.endsWithin(Duration.ofMillis(20)))
          .as("The day ended before its " + activity)
          .isFalse();
    }
  }

  private void assertExportEqualsFileJob(Shell shell, String day) throws Exception {
    shell
        .meterflow(
            "aggregate --groups groups.csv --out expected --readings 2024-*.csv --from "
                + day
                + " --to "
                + day)
        .succeeded();
    for (String file : List.of("aggregates.csv", "rankings.csv")) {
      assertThat(
              shell
                  .meterflow("fs -cat /meterflow/exports/" + day.replace('-', '/') + "/" + file)
                  .succeeded())
          .contains(day)
          .isEqualTo(Files.readString(folder.resolve("expected").resolve(file)));
    }
  }
}
