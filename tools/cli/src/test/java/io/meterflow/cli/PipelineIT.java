package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Days on a real Oozie. Exports equal the file job's to the digit. */
class PipelineIT {
  private static final String THURSDAY = "2024-03-28";
  private static final String FRIDAY = "2024-03-29";
  private static final String SATURDAY = "2024-03-30";

  /** Athens has 23 hours on this day. */
  private static final String SUNDAY = "2024-03-31";

  private static final String MONDAY = "2024-04-01";

  private static List<List<String>> fleet(String day) {
    return List.of(hours("A", day, 1.5), hours("B", day, 4));
  }

  private static List<List<String>> plus(List<List<String>> lines, String... more) {
    return Stream.concat(lines.stream(), Stream.of(List.of(more))).toList();
  }

  @Test
  void lateCorrectedAndBadDeliveriesLeaveEveryExportRight(@TempDir Path folder) throws Exception {
    TestPipeline pipeline = new TestPipeline("daily", folder);
    pipeline.deploy();
    scheduleThreeDaysWithOneLate(pipeline);
    rerunWithCorrections(pipeline);
  }

  private void scheduleThreeDaysWithOneLate(TestPipeline pipeline) throws Exception {
    long ofOtherTests = scheduledRuns(pipeline);
    String schedule =
        "schedule meter-daily --start " + SATURDAY + " --end " + MONDAY + " --zone Europe/Athens";
    // C's only readings have a wrong date.
    pipeline.stageReadings(
        SATURDAY, plus(fleet(SATURDAY), "C;2024-03-28T10:00;100", "C;2024-03-28T11:00;164"));
    // Monday's delivery corrects a reading of Saturday's.
    pipeline.stageReadings(MONDAY, plus(fleet(MONDAY), "B;2024-03-30T12:00;21993"));
    pipeline.stage(
        MONDAY,
        "forecasts",
        pipeline.file("difference", List.of("A;2024-03-31T05:00;2", "A;2024-04-01T05:00;1")));
    assertThat(pipeline.status(SATURDAY)).contains("staged");

    assertThat(pipeline.run(schedule + " --dry-run").succeeded()).contains("Would schedule");
    assertThat(pipeline.launch(schedule).succeeded()).contains("Scheduled");
    assertThat(pipeline.run(schedule).succeeded()).contains("scheduled already");
    assertThat(pipeline.run("schedule meter-tables --start " + MONDAY + " --zone UTC").refused())
        .contains("belong to the coordinator");
    pipeline.awaitStatus(SATURDAY, "done");
    pipeline.awaitStatus(MONDAY, "done");
    assertThat(pipeline.status(SUNDAY))
        .contains("waiting", "no /daily/landing/2024/03/31/_SUCCESS");
    pipeline.assertEqualsFileJob(SATURDAY);
    pipeline.assertEqualsFileJob(MONDAY);

    assertThat(pipeline.deploy("--move")).contains("Moved the coordinator meter-daily");
    assertThat(pipeline.run("status").succeeded()).contains("runs on the release 0.1.0-2");
    assertThat(pipeline.run("kill meter-tables").succeeded()).contains("There is nothing to kill");
    assertThat(pipeline.run("suspend").succeeded()).contains("Suspended the coordinator");
    pipeline.stageReadings(SUNDAY, fleet(SUNDAY));
    assertThat(pipeline.run("resume").succeeded()).contains("Resumed the coordinator");
    assertThat(pipeline.launch(schedule + " --wait").succeeded())
        .containsPattern(SUNDAY + " +done +\\d+ s +46 ");
    pipeline.assertEqualsFileJob(SUNDAY);
    // Saturday's last hour is no longer estimated, and Monday's own rows are as they were.
    pipeline.assertEqualsFileJob(SATURDAY);
    assertThat(
            List.of(
                pipeline.revision(SATURDAY), pipeline.revision(SUNDAY), pipeline.revision(MONDAY)))
        .containsExactly(2, 1, 1);
    assertThat(scheduledRuns(pipeline)).isEqualTo(ofOtherTests + 3);
  }

  private static long scheduledRuns(TestPipeline pipeline) throws Exception {
    return pipeline.oozie.getJobsInfo("name=meter-daily", 1, 100).stream()
        .filter(job -> job.getParentId() != null)
        .count();
  }

  private void rerunWithCorrections(TestPipeline pipeline) throws Exception {
    pipeline.stageReadings(FRIDAY, fleet(FRIDAY));
    // Saturday again: A has a correction, C's readings are gone, and B's noon is still as Monday's
    // file found it.
    List<String> corrected = new ArrayList<>(hours("A", SATURDAY, 1.5));
    corrected.set(23, "A;2024-03-30T23:00;8264");
    assertThat(pipeline.stageReadings(SATURDAY, List.of(corrected, hours("B", SATURDAY, 4))))
        .contains("The earlier files are in");
    assertThat(pipeline.status(SATURDAY)).contains("A newer delivery waits");
    pipeline.land(
        MONDAY,
        "readings/bad.csv",
        "serial;time;register\nA;2024-04-01T01:00;1\nA;soon;2\nA;later;3\n");

    assertThat(pipeline.run("run --from " + THURSDAY + " --to " + MONDAY).refused())
        .contains("bad.csv");
    assertThat(pipeline.status(MONDAY)).contains("failed", "bad.csv", "line 3");
    // Monday keeps its earlier delivery, and C's silence leaves its export.
    pipeline.assertEqualsFileJob(MONDAY);
    assertThat(pipeline.status(THURSDAY)).contains("done", "No readings were delivered");
    for (String day : List.of(THURSDAY, FRIDAY, SATURDAY, SUNDAY)) {
      pipeline.assertEqualsFileJob(day);
    }
    assertThat(pipeline.exported(SATURDAY, "aggregates.csv"))
        .contains("SET,s,,HOUR,2024-03-30T11:00,5,");
    assertThat(pipeline.revision(SATURDAY)).isEqualTo(3);

    assertThat(pipeline.run("logs --day " + SATURDAY).succeeded())
        .contains("[check]", "2 withdrawn", "[export]")
        .containsOnlyOnce("rows of 2 groups to daily:meter-measurements-aggregate");
  }
}
