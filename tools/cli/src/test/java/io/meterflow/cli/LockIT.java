package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.state.RunLock;
import io.meterflow.tables.state.StateTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.Test;

/** Runs that meet each other, and runs that die. */
class LockIT extends WithTables {
  private static final Path EXAMPLES = TestSandbox.CHECKOUT.resolve("examples");

  @Test
  void aSecondRunSaysWhoHoldsTheLockOrWaitsForIt() throws Exception {
    tables.ingest("difference", "A;2024-06-01;1");
    Console silent =
        new Console(
            new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()), false);
    Configuration inProcess = new Configuration(false);
    Background<Shell.Exit> waiting;
    try (RunLock held =
        RunLock.acquire(
            StateTable.open(tables.hbase), "a backfill", inProcess, Settings.DEFAULTS, silent)) {
      waiting = Background.start(() -> tables.aggregate("meterflow.lock.lease-s=3"));
      Shell.Exit impatient =
          tables.run(
              "ingest",
              "--readings",
              tables.file("difference", List.of("A;2024-06-01;2")),
              "meterflow.lock.wait-s=4");
      assertThat(impatient.status()).isEqualTo(1);
      assertThat(impatient.err())
          .contains("held by a backfill", "process " + ProcessHandle.current().pid());
      assertThat(tables.hbase.isEmpty(tables.names.aggregates())).isTrue();
    }
    assertThat(waiting.await().err()).contains("Waiting for the lock").doesNotContain("Took over");
    assertThat(tables.sums("2024-06-01")).containsOnly(1.0);
  }

  @Test
  void aRunKilledPartWayIsRepairedByRunningItAgain() throws Exception {
    Files.copy(
        EXAMPLES.resolve("groups.csv"),
        folder.resolve("groups.csv"),
        StandardCopyOption.REPLACE_EXISTING);
    tables.run("ingest", "--readings", EXAMPLES.resolve("readings.csv")).succeeded();
    // Small batches of puts, so that the kill falls between two of them.
    killWhen(() -> !tables.hbase.isEmpty(tables.names.aggregates()), "hbase.client.write.buffer=1");
    int partWay = tables.cells(tables.names.aggregates(), false).size();
    assertThat(tables.aggregate().err()).contains("Took over the lock");
    tables.aggregate(
        "daiad.hbase.table.output=" + tables.names.aggregates() + "2",
        "meterflow.table.create=true");
    assertThat(tables.cells(tables.names.aggregates(), false))
        .hasSizeGreaterThan(partWay)
        .isEqualTo(tables.cells(TableName.valueOf(tables.names.aggregates() + "2"), false));
  }

  @Test
  void takingOverStopsTheDeadRunsJobAndRemovesItsSnapshot() throws Exception {
    tables.ingest("difference", "A;2024-06-01;1");
    // A write of the platform makes the run take a snapshot.
    tables.put(0, "A", TestTables.second("2024-06-01T12:00"), 0);
    try (YarnClient yarn = YarnClient.createYarnClient();
        Admin admin = tables.hbase.admin()) {
      yarn.init(TestSandbox.conf());
      yarn.start();
      Callable<List<ApplicationReport>> jobs =
          () ->
              yarn.getApplications(
                  Set.of(), EnumSet.allOf(YarnApplicationState.class), Set.of("doomed"));
      // The job's master sleeps before it starts, so the job outlives its client.
      killWhen(
          () -> !jobs.call().isEmpty(),
          "--yarn",
          "meterflow.hbase.bulk=always",
          "mapreduce.job.tags=doomed",
          "yarn.app.mapreduce.am.command-opts=-version; sleep 300; true");
      assertThat(admin.listSnapshots())
          .anyMatch(snapshot -> snapshot.getTableName().equals(tables.names.byTime()));
      tables.aggregate();
      assertThat(jobs.call())
          .map(ApplicationReport::getYarnApplicationState)
          .containsExactly(YarnApplicationState.KILLED);
      assertThat(admin.listSnapshots())
          .noneMatch(snapshot -> snapshot.getTableName().equals(tables.names.byTime()));
    }
    assertThat(tables.sums("2024-06-01")).containsOnly(1.0);
  }

  private void killWhen(Callable<Boolean> moment, String... more) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("aggregate", "--tables", "readings", "--groups", "groups.csv"));
    command.addAll(tables.settings);
    command.addAll(List.of(more));
    Shell.in(folder, TestSandbox.folder().root())
        .killWhen(moment, Process::destroyForcibly, command);
  }
}
