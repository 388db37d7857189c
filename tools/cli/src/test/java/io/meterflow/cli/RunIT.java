package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daily workflow with no Oozie. */
class RunIT {
  private static final String FIRST = "2024-05-01";
  private static final String SECOND = "2024-05-02";

  @TempDir Path folder;

  private static String tables(String name) {
    return " daiad.hbase.table.input=%s:meter-measurements-by-time".formatted(name)
        + " daiad.hbase.table.output=%s:meter-measurements-aggregate".formatted(name);
  }

  /** The sandbox's site files, less what names its Oozie. */
  private Shell withoutOozie() throws Exception {
    Path site = Files.createDirectory(folder.resolve("site"));
    for (String part : List.of("core", "hdfs", "hbase")) {
      try (Stream<String> lines =
          Files.lines(TestSandbox.folder().conf().resolve(part + "-site.xml"))) {
        Files.write(
            site.resolve(part + "-site.xml"),
            lines.filter(line -> !line.contains("meterflow.internal")).toList());
      }
    }
    return Shell.in(folder, folder.resolve("none")).with("HADOOP_CONF_DIR", site);
  }

  @Test
  void itHasTheWorkflowsReceiptsRevisionsAndStatus() throws Exception {
    TestPipeline pipeline = new TestPipeline("direct", folder);
    String run = "run" + tables("direct");
    pipeline.stageReadings(FIRST, List.of(hours("A", FIRST, 1), hours("C", FIRST, 2)));
    pipeline.stage(
        FIRST, "forecasts", pipeline.file("difference", List.of("A;2024-05-01T05:00;2")));
    Shell shell = withoutOozie();
    assertThat(shell.meterflow(run + " meterflow.root=/direct --day", FIRST).succeeded())
        .containsPattern(FIRST + " +done +\\d+ s +48 ");
    pipeline.assertEqualsFileJob(FIRST);
    assertThat(shell.meterflow("status meterflow.root=/direct").succeeded())
        .containsPattern(FIRST + " +done");
    assertThat(shell.meterflow("logs meterflow.root=/direct").succeeded())
        .contains("[check]", "[ingest-forecasts]", "48 new", "[export]");

    // The first day comes again without C, and the next day's run takes it.
    pipeline.stageReadings(FIRST, List.of(hours("A", FIRST, 1)));
    pipeline.stageReadings(SECOND, List.of(hours("A", SECOND, 1)));
    assertThat(pipeline.run(run + " --day " + SECOND).succeeded()).contains("24 withdrawn");
    pipeline.assertEqualsFileJob(FIRST);
    pipeline.assertEqualsFileJob(SECOND);
    assertThat(pipeline.revision(FIRST)).isEqualTo(2);

    // Months later, another program adds to the first day, and then clears that file away.
    pipeline.land(FIRST, "readings/more.csv", "serial;time;difference\nB;2024-05-01T05:00;7\n");
    pipeline.land(FIRST, "_SUCCESS", "");
    pipeline.run(run + " --day 2024-08-01").succeeded();
    assertThat(pipeline.exported(FIRST, "rankings.csv")).contains(",B,");
    pipeline.hdfs.delete(
        new org.apache.hadoop.fs.Path(pipeline.path("landing", FIRST), "readings/more.csv"), false);
    assertThat(pipeline.run(run + " --day " + FIRST).refused()).contains("were removed");
    assertThat(pipeline.exported(FIRST, "rankings.csv")).contains(",B,");
    pipeline.land(FIRST, "_SUCCESS", "");

    pipeline.land(
        SECOND, "readings/bad.csv", "serial;time;register\nA;soon;2\nA;2024-05-02T01:00;1\n");
    assertThat(pipeline.run(run + " --from " + FIRST + " --to " + SECOND).refused())
        .contains("bad.csv");
    assertThat(pipeline.status(FIRST)).contains("done");
    assertThat(pipeline.exported(FIRST, "rankings.csv")).doesNotContain(",B,");
    assertThat(pipeline.status(SECOND)).contains("failed", "check:", "bad.csv");
    assertThat(pipeline.hdfs.exists(new org.apache.hadoop.fs.Path("/direct/releases"))).isFalse();

    assertThat(pipeline.run("run --day " + FIRST).refused())
        .contains("The last run has the setting daiad.hbase.table.input");
    assertThat(pipeline.run("submit meter-daily --day " + FIRST).refused())
        .contains("The last run has the setting daiad.hbase.table.input");
    assertThat(pipeline.run("run --from " + FIRST).refused()).contains("--to DAY");
  }

  @Test
  void aMovedMeterChangesEarlierDaysOnlyWhenTheyAreRestated() throws Exception {
    TestPipeline pipeline = new TestPipeline("regrouped", folder);
    pipeline.deploy();
    pipeline.stageReadings(FIRST, List.of(hours("A", FIRST, 1), hours("B", FIRST, 2)));
    pipeline.stageReadings(SECOND, List.of(hours("A", SECOND, 1)));
    pipeline.run("run --from " + FIRST + " --to " + SECOND).succeeded();
    String withB = "UTILITY,u,,DAY,2024-05-01T00:00,70,24,46,2,35,3";
    assertThat(pipeline.exported(FIRST, "aggregates.csv")).contains(withB);
    Path groups = folder.resolve("groups.csv");
    Files.write(
        groups, Files.readAllLines(groups).stream().filter(line -> !line.contains(";B;")).toList());
    pipeline.run("stage --groups", groups).succeeded();

    pipeline.run("run --day " + FIRST).succeeded();
    assertThat(pipeline.exported(FIRST, "aggregates.csv")).contains(withB);
    pipeline.run("rerun --restate --wait --from " + FIRST + " --to " + FIRST).succeeded();
    assertThat(pipeline.exported(FIRST, "rankings.csv")).doesNotContain(",B,");
    // The week began before the restated day, when B was still a member.
    assertThat(pipeline.exported(FIRST, "aggregates.csv"))
        .contains("UTILITY,u,,DAY,2024-05-01T00:00,24,24,24,1,24,2")
        .contains("UTILITY,u,,WEEK,2024-04-29T00:00,47,47,47,1,47,3");
  }

  @Test
  void aKilledRunShowsAndTheNextFinishesIt() throws Exception {
    TestPipeline pipeline = new TestPipeline("cut", folder);
    pipeline.deploy();
    pipeline.stageReadings(FIRST, List.of(hours("A", FIRST, 1)));
    assertThat(pipeline.run("run --dry-run --day " + FIRST).succeeded()).contains("Would run");
    assertThat(pipeline.status(FIRST)).contains("staged");

    Shell.in(folder, TestSandbox.folder().root())
        .killWhen(
            () -> pipeline.status(FIRST).contains("running"),
            Process::destroyForcibly,
            List.of("run", "--day", FIRST, "meterflow.root=/cut"));
    assertThat(pipeline.status(FIRST)).contains("killed");

    assertThat(pipeline.run("run --day " + FIRST).succeeded())
        .contains("cut:meter-measurements-aggregate");
    assertThat(pipeline.status(FIRST)).contains("done");
    pipeline.assertEqualsFileJob(FIRST);
  }
}
