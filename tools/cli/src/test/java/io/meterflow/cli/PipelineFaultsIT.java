package io.meterflow.cli;

import static io.meterflow.cli.TestPipeline.hours;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.DayRange;
import io.meterflow.operations.oozie.Oozie;
import io.meterflow.operations.oozie.Schedule;
import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.RunFolder;
import io.meterflow.pipeline.Workflow;
import java.io.Reader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.wiser.Wiser;

/** What goes wrong in a workflow, on a real Oozie. */
class PipelineFaultsIT {
  @TempDir Path folder;

  private static WorkflowAction action(WorkflowJob job, String name) {
    return job.getActions().stream()
        .filter(action -> action.getName().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static WorkflowJob ended(TestPipeline pipeline, String id) throws Exception {
    TestPipeline.await(
        () -> pipeline.oozie.getJobInfo(id).getEndTime() != null, () -> id + " goes on");
    return pipeline.oozie.getJobInfo(id);
  }

  private static String idIn(String submitted) {
    return submitted.strip().replaceFirst("(?s).*: ", "");
  }

  @Test
  void aBadFileFailsItsDayOnceAndIsMailed() throws Exception {
    TestPipeline pipeline = new TestPipeline("bad", folder);
    pipeline.deploy("meterflow.mail.to=operations@example.org");
    pipeline.land(
        "2024-05-02",
        "readings/bad.csv",
        "serial;time;register\nA;2024-05-02T01:00;1\nA;<b>&]]>${day}é;2\n");
    pipeline.land("2024-05-02", "_SUCCESS", "");
    for (String earlier : List.of("2024-04-30", "2024-05-01")) {
      pipeline.land(earlier, "_SUCCESS", "");
    }
    Wiser mail = TestPipeline.startMailServer();
    try {
      // As Oozie's own client would, from the documented file.
      Properties job = Oozie.job(Map.of());
      try (Reader in =
          Files.newBufferedReader(
              TestSandbox.CHECKOUT.resolve("workflows/meter-daily/job.properties"))) {
        job.load(in);
      }
      job.setProperty("release", pipeline.hdfs.getUri() + "/bad/releases/0.1.0-1");
      job.setProperty("day", "2024-05-02");
      job.setProperty("firstScheduledDay", "2024-05-01");
      WorkflowJob failed = ended(pipeline, pipeline.oozie.run(job));

      assertThat(failed.getStatus()).isEqualTo(WorkflowJob.Status.KILLED);
      assertThat(action(failed, "check").getUserRetryCount()).isZero();
      // A first day that the coordinator gave up on has no record, and still counts as late.
      Root root =
          new Root(pipeline.hdfs, new org.apache.hadoop.fs.Path("/bad"), Workflow.METER_DAILY);
      assertThat(new RunFolder(root, failed.getId()).noted("late-days"))
          .containsOnlyKeys("2024-05-01");
      assertThat(action(failed, "failed").getErrorMessage())
          .contains("The step check failed", "bad.csv");
      assertThat(pipeline.launch("status").succeeded())
          .contains("2024-05-02  failed", "bad.csv", "line 3", "<b>&]]>${day}é");
      assertThat(mail.getMessages())
          .singleElement()
          .satisfies(
              message -> {
                assertThat(message.getEnvelopeReceiver()).isEqualTo("operations@example.org");
                assertThat(new String(message.getData(), UTF_8).replace("=\r\n", ""))
                    .contains("The step check failed", "line 3", "<b>&]]>${day}");
              });

    } finally {
      mail.stop();
    }
  }

  @Test
  void aPassingFaultIsRetriedAndAKillReachesTheJobsOnYarn() throws Exception {
    TestPipeline pipeline = new TestPipeline("killed", folder);
    pipeline.deploy("mapreduce.framework.name=yarn", "meterflow.retry.wait-min=0");
    pipeline.stageReadings("2024-05-02", List.of(hours("A", "2024-05-02", 1)));
    // A file where the receipts belong is a fault of the file system, not of the input.
    org.apache.hadoop.fs.Path obstacle = new org.apache.hadoop.fs.Path("/killed/state/receipts");
    pipeline.hdfs.create(obstacle).close();
    String id = idIn(pipeline.run("submit meter-daily --day 2024-05-02").succeeded());
    TestPipeline.await(
        () -> pipeline.run("logs --job " + id).succeeded().contains("[check]"),
        () -> "check has not failed");
    pipeline.hdfs.delete(obstacle, false);

    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(TestSandbox.conf());
      yarn.start();
      Callable<List<ApplicationReport>> jobs =
          () ->
              yarn.getApplications(Set.of("MAPREDUCE")).stream()
                  .filter(job -> job.getName().equals("meterflow check 2024-05-02"))
                  .toList();
      TestPipeline.await(() -> !jobs.call().isEmpty(), () -> pipeline.status("2024-05-02"));
      assertThat(action(pipeline.oozie.getJobInfo(id), "check").getUserRetryCount()).isPositive();
      assertThat(pipeline.run("kill --dry-run").succeeded()).contains("Would kill the workflow");
      assertThat(pipeline.run("kill --day 2024-05-02").succeeded()).contains("Killed the workflow");

      TestPipeline.await(() -> jobs.call().get(0).getFinishTime() > 0, () -> "the job goes on");
      assertThat(jobs.call().get(0).getYarnApplicationState())
          .isEqualTo(YarnApplicationState.KILLED);
    }
    assertThat(pipeline.status("2024-05-02")).contains("killed");
  }

  @Test
  void theBundleStartsACoordinatorThatTheCommandsKnow() throws Exception {
    TestPipeline pipeline = new TestPipeline("bundled", folder);
    pipeline.deploy();
    Properties job = Oozie.job(Map.of());
    job.putAll(
        new Schedule(
                new DayRange(LocalDate.of(2024, 11, 3), LocalDate.of(2024, 11, 3)),
                ZoneId.of("America/Los_Angeles"),
                0,
                false)
            .parameters());
    job.setProperty(
        "oozie.bundle.application.path",
        pipeline.hdfs.getUri() + "/bundled/releases/0.1.0-1/coordinators");
    pipeline.oozie.run(job);

    pipeline.awaitStatus("2024-11-03", "no /bundled/landing/2024/11/03/_SUCCESS");
    assertThat(
            pipeline
                .run(
                    "schedule meter-daily --start 2024-11-03 --end 2024-11-20 --zone"
                        + " America/Los_Angeles")
                .succeeded())
        .contains("Extended");
    // More than Oozie's default throttle of 12.
    pipeline.awaitStatus("2024-11-20", "no /bundled/landing/2024/11/20/_SUCCESS");
    assertThat(pipeline.run("kill meter-daily").succeeded()).contains("Killed the coordinator");
    assertThat(pipeline.run("status").succeeded())
        .contains("No coordinator of meter-daily is running");
  }

  @Test
  void wrongRequestsAreRefusedBeforeAnythingChanges() throws Exception {
    TestPipeline pipeline = new TestPipeline("wrong", folder);
    Path bad = pipeline.file("register", List.of("A;2024-05-02T01:00;1", "A;soon;2"));
    Path good = pipeline.file("register", hours("A", "2024-05-02", 1));

    assertThat(
            pipeline.run("stage --day 2024-05-02 --readings", good, "--forecasts", bad).refused())
        .contains("line 3");
    assertThat(pipeline.run("stage --readings", good).refused()).contains("--day");
    // Either file alone is good, and with the other that is there it would fail every run.
    assertThat(
            pipeline
                .run(
                    "stage --users",
                    Files.writeString(folder.resolve("other-users.csv"), "a;ka;first\n"))
                .refused())
        .contains("Spell the serial the same");
    assertThat(
            pipeline
                .run(
                    "stage --groups",
                    Files.writeString(folder.resolve("other-groups.csv"), "SET;s;;a;UTC\n"))
                .refused())
        .contains("Spell the serial the same");
    assertThat(pipeline.run("stage --day 2024-05-02 --dry-run --readings", good).succeeded())
        .contains("Would stage 1 file");
    assertThat(pipeline.run("submit meter-daily --day 2024-05-02 --dry-run").succeeded())
        .contains("Would deploy", "Would submit");
    assertThat(pipeline.run("deploy meterflow.top=0").refused()).contains("meterflow.top");
    assertThat(pipeline.run("deploy meterflow.mail.to=<a>").refused())
        .contains("meterflow.mail.to");
    assertThat(pipeline.run("submit meter-weekly --day 2024-05-02").refused())
        .contains("meter-daily");
    assertThat(pipeline.run("rerun --from 2024-05-02 --to 2024-05-01").refused())
        .contains("Swap them");
    assertThat(pipeline.run("rerun --from 1990-01-01 --to 2024-05-01").refused())
        .contains("at most");
    assertThat(pipeline.run("schedule meter-daily --start 2024-05-02 --zone Mars/Base").refused())
        .contains("unknown time zone");
    assertThat(pipeline.hdfs.exists(new org.apache.hadoop.fs.Path("/wrong/landing"))).isFalse();
    assertThat(pipeline.hdfs.exists(new org.apache.hadoop.fs.Path("/wrong/releases"))).isFalse();

    pipeline.deploy();
    assertThat(pipeline.run("submit meter-daily --day 2024-05-02 meterflow.top=3").refused())
        .contains("meterflow deploy");
    assertThat(pipeline.run("deploy").refused())
        .contains("daiad.hbase.table.input", "Give it again");
    int unused;
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      unused = own.getLocalPort();
    }
    assertThat(
            pipeline
                .run("status meterflow.oozie.url=http://127.0.0.1:" + unused + "/oozie")
                .failed())
        .contains("Oozie does not answer");
  }
}
