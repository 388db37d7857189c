package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet's libraries are where a run needs them, and are not loaded where it does not. */
class ParquetIT {
  private static final Path READINGS = TestSandbox.CHECKOUT.resolve("examples/readings.csv");

  @TempDir static Path folder;
  private static Shell shell;

  @BeforeAll
  static void aggregateInProcess() throws Exception {
    shell = Shell.in(folder, TestSandbox.folder().root());
    shell.meterflow("aggregate --format parquet --out expected --readings", READINGS).succeeded();
  }

  private static void assertRankings(String out) throws Exception {
    assertThat(DuckDb.rows(folder.resolve(out + "/rankings.parquet")))
        .isNotEmpty()
        .isEqualTo(DuckDb.rows(folder.resolve("expected/rankings.parquet")));
  }

  @Test
  void tasksOnYarnWriteItToHdfs() throws Exception {
    shell
        .meterflow(
            "aggregate --yarn --format parquet --out hdfs:///parquet-it --readings", READINGS)
        .succeeded();
    shell.meterflow("fs -get /parquet-it yarn").succeeded();
    assertRankings("yarn");
  }

  @Test
  void theJobJarHoldsIt() throws Exception {
    JobJar.run(
            shell,
            "aggregate",
            "--format parquet mapreduce.framework.name=local",
            "--readings",
            READINGS.toUri(),
            "--out",
            folder.resolve("jar").toUri())
        .succeeded();
    assertRankings("jar");
  }

  @Test
  void aCsvRunLoadsNoneOfIt() throws Exception {
    shell
        .with("METERFLOW_OPTS", "-Xlog:class+load:file=classes.txt")
        .meterflow("aggregate --meter-days --out csv --readings", READINGS)
        .succeeded();
    assertThat(folder.resolve("classes.txt"))
        .content()
        .contains("ResultFormat")
        .doesNotContain("org.apache.parquet");
  }
}
