package io.meterflow.cli;

import static io.meterflow.cli.FaultedJob.FILES;
import static io.meterflow.cli.FaultedJob.FIND;
import static io.meterflow.cli.FaultedJob.INGEST;
import static io.meterflow.cli.FaultedJob.PHASOR_STATS;
import static io.meterflow.cli.FaultedJob.PLUGS;
import static io.meterflow.cli.FaultedJob.TABLES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every job under every fault. docs/architecture.md says how to run the slow cases. */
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

  enum Fault {
    REPEATED_ATTEMPTS,
    REPEATED_ATTEMPTS_WITH_HFILES,
    STOPPED_CLIENT,
    KILLED_CLIENT,
    KILLED_CLIENT_ON_YARN,
    READ_ONLY_OR_FULL_OUTPUT_DISK,
    FULL_SCRATCH_DISK,
    USED_UP_QUOTA,
    USED_UP_QUOTA_ON_YARN,
    ANOTHER_USERS_FOLDER;

    boolean strikes(FaultedJob job) {
      return switch (this) {
        case STOPPED_CLIENT, KILLED_CLIENT, USED_UP_QUOTA -> true;
        case REPEATED_ATTEMPTS, KILLED_CLIENT_ON_YARN, FULL_SCRATCH_DISK -> job.startsJobs();
        case READ_ONLY_OR_FULL_OUTPUT_DISK, ANOTHER_USERS_FOLDER -> !job.writesTables();
        case REPEATED_ATTEMPTS_WITH_HFILES -> job == TABLES || job == INGEST;
        case USED_UP_QUOTA_ON_YARN -> job == FILES;
      };
    }

    /** Whether every build tries it. */
    boolean isQuick(FaultedJob job) {
      return switch (this) {
        case REPEATED_ATTEMPTS, STOPPED_CLIENT -> job == PLUGS;
        case KILLED_CLIENT -> Set.of(FILES, INGEST, PHASOR_STATS, FIND).contains(job);
        case KILLED_CLIENT_ON_YARN -> job == FIND;
        case REPEATED_ATTEMPTS_WITH_HFILES, USED_UP_QUOTA_ON_YARN -> false;
        default -> !job.usesTables();
      };
    }
  }

  private static Stream<Arguments> cases(boolean quick) {
    return Stream.of(Fault.values())
        .flatMap(
            fault ->
                Stream.of(FaultedJob.values())
                    .filter(job -> fault.strikes(job) && fault.isQuick(job) == quick)
                    .map(job -> Arguments.of(fault, job)));
  }

  static Stream<Arguments> quick() {
    return cases(true);
  }

  static Stream<Arguments> slow() {
    return cases(false);
  }

  @ParameterizedTest
  @MethodSource("quick")
  void aFaultDoesNoLastingHarm(Fault fault, FaultedJob job) throws Exception {
    switch (fault) {
      case REPEATED_ATTEMPTS -> repeatAttempts(job);
      case REPEATED_ATTEMPTS_WITH_HFILES -> repeatAttempts(job, BULK);
      case STOPPED_CLIENT -> stopClient(job);
      case KILLED_CLIENT -> killClient(job);
      case KILLED_CLIENT_ON_YARN -> killClientOnYarn(job);
      case READ_ONLY_OR_FULL_OUTPUT_DISK -> blockOutputDisk(job);
      case FULL_SCRATCH_DISK -> fillScratchDisk(job);
      case USED_UP_QUOTA -> useUpQuota(job, job.writesTables() ? List.of(BULK) : List.of());
      case USED_UP_QUOTA_ON_YARN -> useUpQuota(job, List.of("--yarn"));
      case ANOTHER_USERS_FOLDER -> runAsGuest(job);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("slow")
  void norDoesItInTheSlowCases(Fault fault, FaultedJob job) throws Exception {
    aFaultDoesNoLastingHarm(fault, job);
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

  /** Java treats this as it does Ctrl-C, which a build in the background would ignore. */
  private void stopClient(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job);
    assertThat(end(trial, job, Process::destroy, List.of()).err())
        .doesNotContain("Error", "Exception");
    assertThat(folder.resolve("scratch/meterflow"))
        .satisfiesAnyOf(
            root -> assertThat(root).doesNotExist(),
            root ->
                assertThat(Files.getPosixFilePermissions(root))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------")));
    trial.assertRepaired(trial.run(List.of()));
  }

  private void killClient(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job);
    // The next run needs no snapshot or HFiles, and must still remove those of the killed one.
    kill(trial, job, job == TABLES || job == INGEST ? List.of(BULK) : List.of());
    trial.assertRepaired(trial.run(List.of()));
  }

  private void killClientOnYarn(FaultedJob job) throws Exception {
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

  private void kill(FaultTrial trial, FaultedJob job, List<String> more) throws Exception {
    end(trial, job, Process::destroyForcibly, more);
    trial.assertSomethingLeft();
  }

  private Shell.Exit end(FaultTrial trial, FaultedJob job, Consumer<Process> how, List<String> more)
      throws Exception {
    // The launcher puts this folder on the class path, and the committers with it.
    Path conf = Files.createDirectory(folder.resolve("conf"));
    Files.createSymbolicLink(conf.resolve("io"), TEST_CLASSES.resolve("io"));
    for (File file :
        TestSandbox.folder().conf().toFile().listFiles((any, name) -> name.endsWith("-site.xml"))) {
      Files.copy(file.toPath(), conf.resolve(file.getName()));
    }
    List<String> words = new ArrayList<>(more);
    words.addAll(FaultyCommitters.stalling(signals, job.killedIn));
    Shell.Exit exit =
        Shell.in(folder, TestSandbox.folder().root())
            .with("HADOOP_CONF_DIR", conf)
            .killWhen(
                job.killedIn == null ? trial::hasDraft : () -> attempts().findAny().isPresent(),
                how,
                trial.arguments(words));
    trial.assertNothingLost();
    return exit;
  }

  private void blockOutputDisk(FaultedJob job) throws Exception {
    try (SmallDisk disk = SmallDisk.mount(folder.resolve("outputs"))) {
      FaultTrial trial = trial(job, disk.root().resolve("own").toUri());
      disk.setWritable(false);
      trial.assertFailedClearly(trial.run(List.of()), "Cannot write");
      disk.setWritable(true);
      runWithMoreAndMoreRoom(trial, disk, 8 << 10);
    }
  }

  private void fillScratchDisk(FaultedJob job) throws Exception {
    try (SmallDisk disk = SmallDisk.mount(folder.resolve("scratch"))) {
      runWithMoreAndMoreRoom(trial(job), disk, 1 << 20);
    }
  }

  /** The disk fills at a later step each time. */
  private static void runWithMoreAndMoreRoom(FaultTrial trial, SmallDisk disk, long firstRoom)
      throws Exception {
    disk.leave(0);
    Shell.Exit exit = trial.run(List.of());
    long room = firstRoom;
    do {

      trial.assertFailedClearly(exit, "No space left.* " + Pattern.quote(disk.root().toString()));
      disk.leave(room);
      room *= 4;
      exit = trial.run(List.of());
    } while (exit.status() != 0);
    trial.assertRepaired(exit);
  }

  /** Unlike one in memory, most disks need room for a folder or an empty file too. */
  @Test
  void aDiskWithNoRoomForAnotherNameIsFullAndNotForbidden() throws Exception {
    try (SmallDisk disk = SmallDisk.mount(folder.resolve("outputs"))) {
      FaultTrial trial = trial(FILES, disk.root().resolve("own").toUri());
      for (int names = 0; names < 4; names++) {
        disk.leaveNames(names);
        Shell.Exit exit = trial.run(List.of());
        assertThat(exit.failed()).contains(disk.root().toString());
        trial.assertFailedClearly(exit, "No space left");
      }
    }
  }

  private void useUpQuota(FaultedJob job, List<String> more) throws Exception {
    FaultTrial trial = trial(job, onHdfs().toUri());
    org.apache.hadoop.fs.Path limited =
        hdfs.makeQualified(job.writesTables() ? FaultTrial.CLUSTER_SCRATCH : onHdfs());
    hdfs.mkdirs(limited);
    TestAdministrator.hdfs().setQuota(limited, HdfsConstants.QUOTA_DONT_SET, 1);
    try {
      trial.assertFailedClearly(trial.run(more), "quota of " + limited.toUri().getPath());
    } finally {
      TestAdministrator.hdfs()
          .setQuota(limited, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
    }
    trial.assertRepaired(trial.run(List.of()));
  }

  private void runAsGuest(FaultedJob job) throws Exception {
    FaultTrial trial = trial(job, onHdfs().toUri());
    Shell.Exit exit =
        UserGroupInformation.createRemoteUser("guest")
            .doAs((PrivilegedAction<Shell.Exit>) () -> trial.run(List.of()));

    exit.refused();
    trial.assertFailedClearly(exit, "Permission denied: user=guest");
  }
}
