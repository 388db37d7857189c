package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import io.meterflow.tables.state.RunLock;
import io.meterflow.tables.state.StateTable;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

/** The sandbox is paused, so its ports take connections and nothing answers. */
class SilentHBaseIT extends WithTables {
  private void signal(String name) throws Exception {
    Shell.in(folder, TestSandbox.folder().root())
        .run(
            List.of(
                "bash",
                "-c",
                "kill -" + name + " " + TestSandbox.folder().server().orElseThrow().pid()))
        .succeeded();
  }

  @Test
  void aCommandWaitsAsLongAsItIsToldAndThenSaysWhy() throws Exception {
    tables.ingest("difference", "A;2024-06-01;1");
    tables.aggregate();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    try (RunLock held =
        RunLock.acquire(
            StateTable.open(tables.hbase),
            "a backfill",
            new Configuration(false),
            Settings.DEFAULTS,
            new Console(nowhere, nowhere, false))) {
      java.nio.file.Path scratch = folder.resolve("scratch");
      Background<Shell.Exit> impatient =
          Background.start(
              () ->
                  tables.run(
                      "aggregate",
                      "--tables",
                      "readings",
                      "--groups",
                      folder.resolve("groups.csv"),
                      "meterflow.scratch=" + scratch,
                      "meterflow.hbase.wait-s=8"));
      // It makes its scratch once it has connected, and then waits for the lock.
      TestPipeline.await(scratch.toFile()::exists, () -> "It has not connected");
      Background<Shell.Exit> patient;
      signal("STOP");
      try {
        patient = Background.start(() -> tables.run("query", "--group", "g"));
        assertThat(patient.endsWithin(Duration.ofSeconds(12))).isFalse();
        assertThat(impatient.await().failed()).contains("HBase has not answered for 8 s");
      } finally {
        signal("CONT");
      }
      assertThat(patient.await().succeeded()).contains("2024-06-01");
    }
  }
}
