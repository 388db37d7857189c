package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every job under every fault. docs/faults.md says how to run the tests that are tagged. */
class FaultsIT {
  private static final Path TEST_CLASSES =
      TestSandbox.CHECKOUT.resolve("tools/cli/target/test-classes");
  private static final String BULK = "meterflow.hbase.bulk=always";

  @TempDir static Path inputs;
  private static TestTables tables;
  private static DistributedFileSystem hdfs;

  @TempDir Path folder;
  private Path signals;

  @BeforeAll
  static void writeInputs() throws Exception {
    tables = new TestTables(inputs);
    hdfs = (DistributedFileSystem) FileSystem.get(TestSandbox.conf());
    FaultTrial.writeInputs(inputs);
  }

  @AfterAll
  static void closeTables() throws IOException {
    tables.close();
  }

  @BeforeEach
  void makeSignalFolder() throws IOException {
    signals = Files.createDirectory(folder.resolve("signals"));
  }

  private FaultTrial trial(FaultedJob job) throws Exception {
    return trial(job, folder.resolve("outputs").toUri());
  }

  private FaultTrial trial(FaultedJob job, URI outputs) throws Exception {
    return new FaultTrial(job, tables, folder.resolve("scratch"), outputs);
  }

  private org.apache.hadoop.fs.Path onHdfs() {
    return hdfs.makeQualified(
        new org.apache.hadoop.fs.Path("/faults-it", folder.getFileName().toString()));
  }

  private static List<String> onYarn(List<String> more) {
    String key = MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH;
    return with(more, "--yarn", key + "=" + TestSandbox.conf().get(key) + "," + TEST_CLASSES);
  }

  private static List<String> with(List<String> words, String... more) {
    return Stream.concat(words.stream(), Stream.of(more)).toList();
  }

  @ParameterizedTest
  @EnumSource(names = "PLUGS")
  void failedAndSpeculativeAttemptsChangeNothing(FaultedJob job) throws Exception {
    repeatAttempts(job);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"PLUGS", "EXPORT", "PHASOR_DUMP"})
  void failedAndSpeculativeAttemptsChangeNothingInTheOtherJobs(FaultedJob job) throws Exception {
    repeatAttempts(job);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"TABLES", "INGEST"})
  void failedAndSpeculativeAttemptsChangeNothingInHFiles(FaultedJob job) throws Exception {
    repeatAttempts(job, BULK);
  }

  private void repeatAttempts(FaultedJob job, String... more) throws Exception {
    FaultTrial trial = trial(job);
    trial.assertUndisturbed(trial.run(onYarn(with(FaultyCommitters.repeating(signals), more))));
    assertThat(attempts().collect(Collectors.groupingBy(TaskAttemptID::getTaskID)).values())
        .isNotEmpty()
        .allSatisfy(attempts -> assertThat(attempts).hasSize(3));
  }

  private Stream<TaskAttemptID> attempts() {
    return Stream.of(signals.toFile().list()).map(TaskAttemptID::forName);
  }

  @ParameterizedTest
  @EnumSource
  void theNextRunClearsUpAfterAKilledClient(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job);
    // The next run needs no snapshot or HFiles, and must still remove those of the killed one.
    kill(
        trial,
        job,
        job == FaultedJob.TABLES || job == FaultedJob.INGEST ? List.of(BULK) : List.of());
    trial.assertRepaired(trial.run(List.of()));
  }

  @ParameterizedTest
  @EnumSource(names = "FIND")
  void theNextRunStopsAKilledClientsJob(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job, onHdfs().toUri());
    kill(trial, job, onYarn(List.of()));
    trial.assertRepaired(trial.run(job.writesTables() ? List.of() : List.of("--yarn")));
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(TestSandbox.conf());
      yarn.start();
      var orphan = TypeConverter.toYarn(attempts().findAny().orElseThrow().getJobID()).getAppId();
      assertThat(yarn.getApplicationReport(orphan).getYarnApplicationState())
          .isEqualTo(YarnApplicationState.KILLED);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"FIND", "EXPORT", "PHASOR_DUMP"})
  void theNextRunStopsAKilledClientsJobInTheOtherJobs(FaultedJob job) throws Exception {
    theNextRunStopsAKilledClientsJob(job);
  }

  private void kill(FaultTrial trial, FaultedJob job, List<String> more) throws Exception {
    // The launcher puts this folder on the class path, and the committers with it.
    Path conf = Files.createDirectory(folder.resolve("conf"));
    Files.createSymbolicLink(conf.resolve("io"), TEST_CLASSES.resolve("io"));
    for (File file :
        TestSandbox.folder().conf().toFile().listFiles((any, name) -> name.endsWith("-site.xml"))) {
      Files.copy(file.toPath(), conf.resolve(file.getName()));
    }
    List<String> words = new ArrayList<>(more);
    words.addAll(FaultyCommitters.stalling(signals, job.killedIn));
    Shell.in(folder, TestSandbox.folder().root())
        .with("HADOOP_CONF_DIR", conf)
        .killWhen(
            job.killedIn == null ? trial::hasDraft : () -> attempts().findAny().isPresent(),
            trial.arguments(words));
    trial.assertNothingLost();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"TABLES", "DAIAD", "INGEST"})
  void aReadOnlyOrFullOutputDiskFailsClearly(FaultedJob job) throws Exception {
    try (SmallDisk disk = SmallDisk.mount(folder.resolve("outputs"))) {
      FaultTrial trial =
          new FaultTrial(
              job, tables, folder.resolve("scratch"), disk.root().resolve("own").toUri());
      disk.setWritable(false);
      trial.assertFailedClearly(trial.run(List.of()), "Cannot write");
      disk.setWritable(true);
      runWithMoreAndMoreRoom(trial, disk, 4 << 10);
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"EXPORT", "PHASOR_DUMP"})
  void aFullScratchDiskFailsClearly(FaultedJob job) throws Exception {
    try (SmallDisk disk = SmallDisk.mount(folder.resolve("scratch"))) {
      runWithMoreAndMoreRoom(trial(job), disk, 256 << 10);
    }
  }

  /** The disk fills at a later step each time. */
  private static void runWithMoreAndMoreRoom(FaultTrial trial, SmallDisk disk, long firstRoom)
      throws Exception {
    disk.leave(0);
    Shell.Exit exit = trial.run(List.of());
    long room = firstRoom;
    do {
      System.err.println("ROOM " + room + " " + exit.err());
      trial.assertFailedClearly(exit, "No space (left|available)");
      disk.leave(room);
      room = (long) (room * Double.parseDouble(System.getProperty("grow", "4")));
      exit = trial.run(List.of());
    } while (exit.status() != 0);
    trial.assertRepaired(exit);
  }

  @ParameterizedTest
  @EnumSource
  void aUsedUpQuotaFailsClearly(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job, onHdfs().toUri());
    exhaustQuota(
        trial,
        job.writesTables() ? FaultTrial.CLUSTER_SCRATCH : onHdfs(),
        job.writesTables() ? List.of(BULK) : List.of());
  }

  @Tag("slow")
  @Test
  void aQuotaThatATaskOnYarnMeetsFailsClearly() throws Exception {
    exhaustQuota(trial(FaultedJob.FILES, onHdfs().toUri()), onHdfs(), List.of("--yarn"));
  }

  private static void exhaustQuota(
      FaultTrial trial, org.apache.hadoop.fs.Path limited, List<String> more) throws Exception {
    hdfs.mkdirs(limited);
    hdfs.setQuota(limited, HdfsConstants.QUOTA_DONT_SET, 1);
    try {
      Shell.Exit exit = trial.run(more);
      System.err.println("ROOM quota " + exit.err());
      trial.assertFailedClearly(exit, "quota of " + hdfs.makeQualified(limited).toUri().getPath());
    } finally {
      hdfs.setQuota(limited, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
    }
    trial.assertRepaired(trial.run(List.of()));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"TABLES", "DAIAD", "INGEST"})
  void anOutputFolderOfAnotherUsersIsRefused(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job, onHdfs().toUri());
    Shell.Exit exit =
        UserGroupInformation.createRemoteUser("guest")
            .doAs((PrivilegedAction<Shell.Exit>) () -> trial.run(List.of()));
    System.err.println("ROOM denied " + exit.err());
    exit.refused();
    trial.assertFailedClearly(exit, "Permission denied: user=guest");
  }
}
