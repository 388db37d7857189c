package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Meterflow reads and writes the same bytes as DAIAD's platform and its job. */
class DaiadIT {
  private static final String READINGS_JOB = "meter-data-pre-aggregation";
  private static final String FORECASTS_JOB = "meter-forecasting-data-pre-aggregation";
  private static final String FOLDERS = "daiad.mapreduce.job.";
  private static Configuration conf;
  private static Connection hbase;

  @TempDir Path folder;
  private Shell shell;
  private Path cache;

  @BeforeAll
  static void loadTheDumps() throws IOException {
    conf = TestSandbox.conf();
    hbase = ConnectionFactory.createConnection(conf);
    for (String kind : List.of("meter", "forecast")) {
      DaiadDumps.create(hbase, "daiad-raw-" + kind, DaiadDumps.read(kind + "-input"));
    }
  }

  @AfterAll
  static void disconnect() throws IOException {
    hbase.close();
  }

  @BeforeEach
  void writeTheMemberFiles() throws IOException {
    shell = Shell.in(folder, TestSandbox.folder().root());
    cache = Files.createDirectory(folder.resolve("the cache"));
    Files.copy(DaiadDumps.FOLDER.resolve("groups.csv"), cache.resolve("g 1.csv"));
    Files.copy(DaiadDumps.FOLDER.resolve("users.csv"), cache.resolve("u.csv"));
  }

  @Test
  void ingestGivesThePlatformsCells() throws Exception {
    shell
        .meterflow(
            "ingest meterflow.daiad.mirror=true daiad.hbase.table.input=daiad-fed-by-time"
                + " --readings",
            DaiadDumps.FOLDER.resolve("readings.csv"))
        .succeeded();
    assertIngested("daiad-fed", "meter-input");
  }

  @Test
  void bulkLoadsAndSnapshotsOnYarnGiveTheSameCells() throws Exception {
    String common =
        " meterflow.daiad.mirror=true meterflow.hbase.bulk=always"
            + " daiad.hbase.table.input=daiad-bulk-by-time daiad.hbase.table.output=daiad-bulk-out";
    shell
        .meterflow("ingest" + common + " --forecasts", DaiadDumps.FOLDER.resolve("forecasts.csv"))
        .succeeded();
    assertIngested("daiad-bulk", "forecast-input");
    shell
        .meterflow(
            "aggregate --tables forecasts --yarn --top 5" + common,
            "--groups",
            cache.resolve("g 1.csv"),
            "--users",
            cache.resolve("u.csv"))
        .succeeded();
    DaiadDumps.assertAggregates(hbase, "daiad-bulk-out", "forecast-aggregate");
  }

  @ParameterizedTest
  @CsvSource({"meter,local", "forecast,yarn"})
  void theJobJarGivesDaiadsAggregates(String kind, String framework) throws Exception {
    String name = "daiad-" + kind + "-" + framework;
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Files.copy(DaiadScheduler.JAR, lib.resolve("extra.jar"));
    List<String> arguments = parameters(kind, name);
    arguments.addAll(
        List.of(
            FOLDERS + "local.tmp=" + folder.resolve("tmp"),
            FOLDERS + "hdfs.tmp=/" + name + "/tmp",
            FOLDERS + "local.file=" + cache,
            FOLDERS + "hdfs.file=/" + name + "/files",
            FOLDERS + "local.cache=" + cache,
            FOLDERS + "hdfs.cache=/" + name + "/cache",
            FOLDERS + "local.lib=" + lib,
            "daiad.scheduler.step=1"));
    // On YARN, the job starts only if its container has a cache file and the jar.
    String probe = "$(test -s u.csv -a -s extra.jar || echo -XX:NotStaged)";
    arguments.add("yarn.app.mapreduce.am.command-opts=-Xmx800m " + probe);

    Shell.Exit exit =
        JobJar.run(
            shell, "aggregate", "mapreduce.framework.name=" + framework, arguments.toArray());

    exit.succeeded();
    assertThat(exit.err()).contains("Warning: Unknown setting 'daiad.scheduler.step'");
    DaiadDumps.assertAggregates(hbase, name, kind + "-aggregate");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    assertThat(folder).isDirectoryNotContaining(Files::isSymbolicLink);
    assertThat(listing("/" + name + "/tmp")).isEmpty();
    for (String staged : List.of("/files", "/cache")) {
      assertThat(listing("/" + name + staged))
          .containsExactly("g 1.csv rw-------", "u.csv rw-------");
    }
  }

  @Test
  @Tag("slow")
  void aNamedYarnIsUsedWithNoSiteFiles() throws Exception {
    // A node's Hadoop.
    Path jars = Files.createDirectories(folder.resolve("hadoop/share/hadoop/mapreduce"));
    for (java.io.File jar : TestSandbox.folder().root().resolve("lib").toFile().listFiles()) {
      Files.createLink(jars.resolve(jar.getName()), jar.toPath());
    }
    List<String> arguments = parameters("forecast", "daiad-named");
    // Beside the hosts: the sandbox's ports, and what keeps its containers few and on loopback.
    Stream.of(
            "fs.defaultFS",
            "hbase.zookeeper.quorum",
            "yarn.resourcemanager.hostname",
            "hbase.zookeeper.property.clientPort",
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "mapreduce.jobhistory.address",
            "mapreduce.job.ubertask.enable",
            "mapreduce.job.ubertask.maxbytes",
            "yarn.app.mapreduce.am.admin-command-opts",
            "mapreduce.admin.map.child.java.opts",
            "mapreduce.admin.reduce.child.java.opts")
        .forEach(key -> arguments.add(key + "=" + conf.get(key)));
    Stream.of("yarn.app.mapreduce.am.env", "mapreduce.map.env", "mapreduce.reduce.env")
        .forEach(key -> arguments.add(key + "=HADOOP_COMMON_HOME=" + folder.resolve("hadoop")));
    arguments.add(FOLDERS + "local.cache=" + cache);
    shell
        .with("METERFLOW_SANDBOX", folder.resolve("none"))
        .meterflow("aggregate mapreduce.framework.name=yarn", arguments.toArray())
        .succeeded();
    DaiadDumps.assertAggregates(hbase, "daiad-named", "forecast-aggregate");
  }

  @Test
  void theLauncherRunsAJobFromASettingsFileAndAnHdfsCache() throws Exception {
    FileSystem.get(conf)
        .copyFromLocalFile(
            new org.apache.hadoop.fs.Path(cache.toString()),
            new org.apache.hadoop.fs.Path("/daiad-members"));
    Path config =
        Files.write(folder.resolve("job.properties"), parameters("forecast", "daiad-launched"));
    launch("--config", config.toString(), FOLDERS + "hdfs.cache=/daiad-members");
    DaiadDumps.assertAggregates(hbase, "daiad-launched", "forecast-aggregate");
  }

  @Test
  void theSchedulerNamesFoldersThatItNeverMakes() throws Exception {
    List<String> arguments = parameters("forecast", "daiad-scheduled");
    arguments.addAll(
        List.of(
            FOLDERS + "local.cache=" + cache,
            FOLDERS + "local.file=",
            FOLDERS + "hdfs.tmp=/daiad-scheduled/x7Kq",
            FOLDERS + "hdfs.file=/daiad-scheduled/x7Kq/files",
            FOLDERS + "hdfs.cache=/daiad-scheduled/x7Kq/cache",
            FOLDERS + "hdfs.lib=/daiad-scheduled/lib"));
    launch(arguments.toArray(String[]::new));
    DaiadDumps.assertAggregates(hbase, "daiad-scheduled", "forecast-aggregate");
  }

  @Test
  void aFailedRunThrowsAndLeavesNoScratch() throws Exception {
    assertThatThrownBy(
            () ->
                launch(
                    FOLDERS + "name=" + READINGS_JOB,
                    FOLDERS + "local.cache=" + cache,
                    FOLDERS + "hdfs.tmp=/daiad-failed",
                    FOLDERS + "local.tmp=" + folder.resolve("tmp")))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("status 2", "There is no file 'groups.csv'");
    assertThat(listing("/daiad-failed")).isEmpty();
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  /** The launcher's child inherits this JVM's environment, so a script adds the test's own. */
  private void launch(String... arguments) throws Exception {
    StringBuilder script = new StringBuilder("exec env");
    shell.environment().forEach((name, value) -> script.append(" '" + name + "=" + value + "'"));
    script.append(" '" + DaiadScheduler.CHECKOUT + "/bin/meterflow' \"$@\"");
    Path home = DaiadScheduler.home(folder.resolve("home"), script.toString());
    DaiadScheduler.launch(
        DaiadScheduler.JAR,
        Stream.concat(Stream.of("meterflow.home=" + home), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static List<String> parameters(String kind, String output) throws IOException {
    DaiadDumps.create(hbase, output, Map.of());
    return new ArrayList<>(
        List.of(
            FOLDERS + "name=" + (kind.equals("meter") ? READINGS_JOB : FORECASTS_JOB),
            "daiad.hbase.table.input=daiad-raw-" + kind,
            "daiad.hbase.table.output=" + output,
            "daiad.hbase.column-family=cf",
            "daiad.hbase.data.partitions=5",
            "hbase.client.scanner.caching=1000",
            "daiad.interval.format=yyyyMMdd",
            "daiad.interval.from=20160115",
            "daiad.interval.to=20171201",
            "daiad.top.query.limit=5",
            "daiad.filename.groups=g 1.csv",
            "daiad.filename.users=u.csv"));
  }

  private static void assertIngested(String stem, String dump) throws IOException {
    Map<String, String> cells = DaiadDumps.read(dump);
    DaiadDumps.assertReadings(hbase, stem + "-by-time", cells);
    DaiadDumps.assertReadings(hbase, stem + "-by-user", DaiadDumps.byMeter(cells));
  }

  private static List<String> listing(String path) throws IOException {
    return Stream.of(FileSystem.get(conf).listStatus(new org.apache.hadoop.fs.Path(path)))
        .map(entry -> entry.getPath().getName() + " " + entry.getPermission())
        .toList();
  }
}
