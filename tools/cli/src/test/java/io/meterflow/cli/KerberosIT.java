package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.cluster.SandboxFolder;
import io.meterflow.runtime.command.Words;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The product on one secure sandbox, as users who are no superusers. */
class KerberosIT {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("meterflow.checkout"), "examples");
  private static final Path READINGS = EXAMPLES.resolve("readings.csv");
  private static final Path GROUPS = EXAMPLES.resolve("groups.csv");
  private static final String UTILITY = "8cb82b4e-0415-4552-aaa8-a5dfaf26579e";
  private static final String DEMO =
      "daiad.hbase.table.input=demo:meter-measurements-by-time"
          + " daiad.hbase.table.output=demo:meter-measurements-aggregate";

  @TempDir static Path folder;
  private static SandboxFolder sandbox;
  private static Shell operator;
  private static Shell analyst;

  /** Takes the sandbox for a cluster, so nobody logs it in. */
  private static Shell stranger;

  @BeforeAll
  static void start() throws Exception {
    sandbox = SandboxFolder.at(folder.resolve("sandbox"));
    operator = Shell.in(folder, sandbox.root());
    analyst = operator.with("METERFLOW_SANDBOX_USER", "analyst");
    stranger =
        operator
            .with("HADOOP_CONF_DIR", sandbox.conf())
            .with("KRB5CCNAME", folder.resolve("no-ticket"))
            .with(
                "METERFLOW_OPTS",
                "-XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=" + sandbox.krb5Conf());
    assertThat(operator.meterflow("sandbox up --secure").succeeded()).contains("Kerberos");
  }

  @AfterAll
  static void stop() throws Exception {
    operator.meterflow("sandbox down").succeeded();
  }

  @Test
  void itListensOnLoopbackAndKeepsItsKeysToItsOwner() throws Exception {
    assertThat(Listeners.of(operator, List.of(sandbox.server().orElseThrow())))
        .isNotEmpty()
        .allMatch(address -> address.startsWith("127.0.0.1:"));
    for (String user : List.of("meterflow", "analyst", "hadoop")) {
      assertThat(Files.getPosixFilePermissions(sandbox.kerberos().resolve(user + ".keytab")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
    assertThat(
            Shell.in(folder, TestSandbox.folder().root())
                .meterflow("sandbox up --secure")
                .refused())
        .contains("data from a start without --secure");
  }

  @Test
  void theDemoPassesAndAnAnalystMayOnlyReadItsTables() throws Exception {
    assertThat(operator.meterflow("demo").succeeded())
        .containsPattern("2024-03-30 +done")
        .containsPattern("2024-03-31 +done")
        .containsPattern("2024-04-01 +done");

    String exported =
        operator.meterflow("fs -cat /meterflow-demo/exports/2024/03/31/aggregates.csv").succeeded();
    String queried =
        analyst
            .meterflow(
                "query --format csv --from 2024-03-31 --to 2024-03-31 " + DEMO, "--group", UTILITY)
            .succeeded();
    assertThat(queried.lines().skip(1))
        .singleElement()
        .satisfies(row -> assertThat(exported).contains("UTILITY," + UTILITY + ",,DAY," + row));
    assertThat(analyst.meterflow("meter WM0000003 " + DEMO).succeeded()).contains("2024-03-31");
    assertThat(analyst.meterflow("ingest " + DEMO, "--readings", READINGS).failed())
        .contains("analyst", "action=WRITE");
    assertThat(analyst.meterflow("status meterflow.root=/meterflow-demo").failed())
        .contains("Permission denied: user=analyst", "/meterflow-demo");

    assertThat(analyst.meterflow("usage --tables readings --out bills " + DEMO).succeeded())
        .contains("usage.csv");
    operator.meterflow("erase --serial WM0000003 meterflow.root=/meterflow-demo").succeeded();
    assertThat(analyst.meterflow("meter WM0000003 " + DEMO).refused()).contains("WM0000003");
  }

  @Test
  @Tag("slow")
  void jobsOnYarnGiveWhatTheFileJobGives() throws Exception {
    // With a container for each task, and so with YARN's shuffle; and with HFiles.
    operator
        .meterflow("ingest --yarn mapreduce.job.ubertask.enable=false --readings", READINGS)
        .succeeded();
    operator
        .meterflow(
            "aggregate --tables readings --yarn meterflow.hbase.bulk=always --groups", GROUPS)
        .succeeded();
    String days = "--from 2024-03-25 --to 2024-04-03 --groups";
    analyst.meterflow("export --tables readings --out exported " + days, GROUPS).succeeded();
    operator
        .meterflow("aggregate --out expected " + days, GROUPS, "--readings", READINGS)
        .succeeded();

    assertThat(folder.resolve("exported/aggregates.csv"))
        .hasSameTextualContentAs(folder.resolve("expected/aggregates.csv"));
  }

  @Test
  void withNoTicketACommandSaysSo() throws Exception {
    assertThat(stranger.meterflow("query --group g").refused()).contains("has no ticket", "kinit");
    assertThat(
            stranger
                .with("KRB5KEYTAB", "absent.keytab")
                .with("KRB5PRINCIPAL", "meterflow")
                .meterflow("status")
                .refused())
        .contains("logging in failed", "absent.keytab");
    assertThat(stranger.meterflow("loader count hdfs:///tmp").err()).contains("kinit");
  }

  @Test
  void theGatewayLogsInFromAKeytabAndTheLoaderReadsItsUpload() throws Exception {
    operator
        .run(
            List.of(
                "bash",
                "-c",
                "echo secret | \"$0\" ftp add-user pdc --users users --home /user/meterflow/ftp"
                    + " --write",
                EXAMPLES.resolveSibling("bin/meterflow").toString()))
        .succeeded();
    int port = Listeners.freePort();
    Callable<Boolean> upload =
        () -> {
          try (OutputStream out =
              URI.create("ftp://pdc:secret@127.0.0.1:" + port + "/readings.csv;type=i")
                  .toURL()
                  .openConnection()
                  .getOutputStream()) {
            return Files.copy(READINGS, out) > 0;
          } catch (ConnectException starting) {
            return false;
          }
        };
    stranger
        .with("KRB5KEYTAB", sandbox.kerberos().resolve("meterflow.keytab"))
        .with("KRB5PRINCIPAL", "meterflow")
        .killWhen(
            upload, Process::destroy, List.of("ftp", "--users", "users", "--port", "" + port));

    assertThat(operator.meterflow("inspect hdfs:///user/meterflow/ftp/readings.csv").succeeded())
        .contains("Settings to save");
    String count =
        "loader count hdfs:///user/meterflow/ftp --nodes localhost,localhost --port "
            + Listeners.freePort()
            + " --node";
    Background<Shell.Exit> worker = Background.start(() -> operator.meterflow(count, 1));
    assertThat(operator.meterflow(count, 0).succeeded())
        .contains("In all: " + Words.counted(Files.readAllLines(READINGS).size(), "line"));
    worker.await().succeeded();
  }

  @Test
  @Tag("slow")
  void aBackupOfAnotherClusterIsRestoredHere(@TempDir Path work) throws Exception {
    new RestoreTrial(work, operator).run();
  }

  /** As on a cluster: a step has no ticket, and hands its tokens to the jobs that it starts. */
  @Test
  @Tag("slow")
  void oozieStepsRunTheirJobsOnYarn() throws Exception {
    String root = " meterflow.root=/user/meterflow/on-yarn";
    operator
        .meterflow(
            "deploy mapreduce.framework.name=yarn meterflow.forecast.daily=true"
                + " meterflow.retry.wait-min=0"
                + " daiad.hbase.table.input=daiad:yarn-measurements-by-time"
                + " daiad.hbase.table.output=daiad:yarn-measurements-aggregate"
                + root)
        .succeeded();
    operator
        .meterflow("stage --day 2024-04-03" + root, "--readings", READINGS, "--groups", GROUPS)
        .succeeded();
    assertThat(operator.meterflow("submit meter-daily --day 2024-04-03 --wait" + root).succeeded())
        .containsPattern("2024-04-03 +done");
  }
}
