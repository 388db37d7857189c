package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file job on YARN and HDFS, beside the same job in process. */
class YarnIT {
  private static final String READINGS = "my readings: March.csv";
  private static final List<String> RESULTS =
      List.of("aggregates.csv", "rankings.csv", "meter-days.csv");
  private static final String AGGREGATE =
      "aggregate --meter-days --groups groups.csv --users users.csv";

  @TempDir static Path folder;
  private static Shell shell;
  private static FileSystem hdfs;

  @BeforeAll
  static void aggregateInProcess() throws Exception {
    shell = Shell.in(folder, TestSandbox.folder().root());
    hdfs = FileSystem.get(TestSandbox.conf());
    Path examples = TestSandbox.CHECKOUT.resolve("examples");
    for (String name : List.of("readings.csv", "groups.csv", "users.csv")) {
      Files.copy(examples.resolve(name), folder.resolve(name));
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(examples.resolve(name).toUri()), onHdfs(name));
    }
    Files.writeString(folder.resolve("readings.csv"), "WM0000001;never;1;1\n", APPEND);
    Files.move(folder.resolve("readings.csv"), folder.resolve(READINGS));
    shell.meterflow(AGGREGATE + " --out expected --readings", READINGS).succeeded();
  }

  private static org.apache.hadoop.fs.Path onHdfs(String name) {
    return new org.apache.hadoop.fs.Path("/yarn-it", name);
  }

  private static void assertResultsOnHdfs(String name) throws IOException {
    for (String file : RESULTS) {
      try (var in = hdfs.open(onHdfs(name + "/" + file))) {
        assertThat(folder.resolve("expected").resolve(file)).hasBinaryContent(in.readAllBytes());
      }
    }
  }

  private static void assertScratchIsEmpty() throws IOException {
    assertThat(hdfs.listStatus(new org.apache.hadoop.fs.Path(".meterflow/scratch"))).isEmpty();
  }

  @Test
  void localFilesGiveTheSameLocalFolderAndNoTaskListensOnTheNetwork() throws Exception {
    FutureTask<Shell.Exit> run =
        new FutureTask<>(
            () ->
                shell.meterflow(
                    AGGREGATE
                        + " --yarn --out out mapreduce.job.ubertask.enable=false"
                        + " mapreduce.job.reduces=2 --readings",
                    READINGS));
    new Thread(run).start();
    Set<String> addresses = new HashSet<>();
    while (!run.isDone()) {
      addresses.addAll(
          Listeners.of(shell, TestSandbox.folder().server().orElseThrow().descendants().toList()));
      Thread.sleep(500);
    }
    assertThat(run.get().succeeded()).contains("Wrote out");
    assertThat(run.get().err())
        .isEqualTo(
            "Warning: Rejected 1 line; see rejected.csv.\n  "
                + READINGS
                + ", line 5605: unreadable time: 'WM0000001;never;1;1'\n");
    assertThat(addresses).isNotEmpty().allMatch(address -> address.startsWith("127.0.0.1:"));

    String[] files = folder.resolve("expected").toFile().list();
    assertThat(folder.resolve("out").toFile().list())
        .contains("rejected.csv")
        .containsExactlyInAnyOrder(files);
    for (String file : files) {
      if (!file.equals("summary.json")) {
        assertThat(folder.resolve("out").resolve(file))
            .hasSameBinaryContentAs(folder.resolve("expected").resolve(file));
      }
    }
    assertScratchIsEmpty();
  }

  @Test
  void pathsThatAreNotLocalAreOnTheCluster() throws Exception {
    shell
        .meterflow(AGGREGATE + " --yarn --readings /yarn-it/read*.csv --out /yarn-it/plain")
        .succeeded();
    assertResultsOnHdfs("plain");
  }

  @Test
  void theJobJarRunsOnAClassPathOfHadoopAlone() throws Exception {
    Path sandbox = TestSandbox.folder().root();
    String version = shell.meterflow("--version").succeeded().strip().split(" ")[1];
    Path jar =
        Files.copy(
            TestSandbox.CHECKOUT.resolve(
                "jobs/aggregate/target/meterflow-aggregate-" + version + "-job.jar"),
            Files.createDirectory(folder.resolve("c++, jars")).resolve("job.jar"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp",
                sandbox + "/conf:" + sandbox + "/lib/*",
                "org.apache.hadoop.util.RunJar",
                jar.toString(),
                "--meter-days",
                "--out",
                "/yarn-it/jar"));
    for (String input : List.of("readings", "groups", "users")) {
      command.addAll(List.of("--" + input, "/yarn-it/" + input + ".csv"));
    }
    shell.run(command).succeeded();
    assertResultsOnHdfs("jar");
  }

  @Test
  void aTasksComplaintNamesTheUsersFile() throws Exception {
    // Far enough down that only a task reads it.
    String good = Files.readString(TestSandbox.CHECKOUT.resolve("examples/readings.csv"));
    Files.writeString(
        folder.resolve("latin.csv"),
        good
            + good.substring(good.indexOf('\n') + 1).repeat(20)
            + "Zähler;2024-03-25T00:00:00Z;1;1\n",
        ISO_8859_1);
    Shell logged = shell.with("METERFLOW_LOG_DIR", folder.resolve("latin-logs"));
    assertThat(logged.meterflow("aggregate --yarn --readings latin.csv --out never").refused())
        .startsWith("Error: latin.csv is not UTF-8 text. Set input.encoding");
    assertThat(folder.resolve("latin-logs/meterflow.log"))
        .content()
        .contains("Submitted application");
    assertThat(folder.toFile().list()).noneMatch(name -> name.contains("never"));
    assertScratchIsEmpty();
  }

  @Test
  void theInProcessRunnerReadsAndWritesHdfs() throws Exception {
    shell
        .meterflow(
            AGGREGATE + " --out hdfs:///yarn-it/here --readings",
            hdfs.makeQualified(onHdfs("readings.csv")))
        .succeeded();
    assertResultsOnHdfs("here");
  }
}
