package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.mapreduce.v2.util.MRApps;

/** One job with earlier output in its place, and what must hold once a fault has met it. */
final class FaultTrial {
  static final org.apache.hadoop.fs.Path CLUSTER_SCRATCH =
      new org.apache.hadoop.fs.Path(".meterflow/scratch");

  private static final Path EXAMPLES = TestSandbox.CHECKOUT.resolve("examples");
  private static final Map<FaultedJob, Result> UNDISTURBED = new EnumMap<>(FaultedJob.class);

  /** The output is a line for each cell or file. The summary has the counts that were printed. */
  private record Result(Set<String> output, String summary) {}

  private final FaultedJob job;
  private final TestTables tables;
  private final Path scratch;
  private final org.apache.hadoop.fs.Path out;
  private final FileSystem outFs;
  private final Set<String> strays;
  private final Set<String> earlier;

  /** The tables' folder has the inputs. The output goes into a folder of its own. */
  FaultTrial(FaultedJob job, TestTables tables, Path scratch, URI outputs) throws Exception {
    this.job = job;
    this.tables = tables;
    this.scratch = scratch;
    out = new org.apache.hadoop.fs.Path(outputs + "/out");
    outFs = out.getFileSystem(TestSandbox.conf());
    if (!job.writesTables() || !UNDISTURBED.containsKey(job)) {
      if (job.usesTables()) {
        storeEarlierTables();
      }
      String summary = summary(run(List.of()));
      UNDISTURBED.putIfAbsent(job, new Result(output(), summary));
    }
    if (job.writesTables()) {
      storeEarlierTables();
    } else {
      outFs.create(job == FaultedJob.FIND ? out : aResultFile()).close();
    }
    earlier = output();
    assertThat(earlier).isNotEqualTo(UNDISTURBED.get(job).output);
    strays = leftovers();
  }

  static void writeInputs(Path folder) throws IOException {
    Files.writeString(
        folder.resolve("readings.csv"),
        Files.readString(EXAMPLES.resolve("readings.csv")) + "WM0000001;never;1;1\n");
    Files.copy(
        EXAMPLES.resolve("groups.csv"),
        Files.createDirectory(folder.resolve("members")).resolve("groups.csv"));
    Files.write(
        folder.resolve("plugs.csv"),
        IntStream.range(0, 20_000)
            .mapToObj(
                id ->
                    id == 99
                        ? "bad line"
                        : "%d,%d,%d,0,%d,%d".formatted(id, 60 * id, id % 7, id % 3, id % 101))
            .toList());
    Shell.inThisProcess(
            "phasor", "generate", "--duration", "1m", "--out", folder.resolve("archives"))
        .succeeded();
  }

  /** The tables come to hold twice the readings' values. */
  private void storeEarlierTables() {
    Path readings = tables.folder.resolve("readings.csv");
    tables.run("ingest", "--readings", readings, "input.scale=2").succeeded();
    if (job != FaultedJob.INGEST) {
      tables.run("aggregate", "--tables", "readings", "--groups", groups()).succeeded();
    }
    if (job == FaultedJob.TABLES || job == FaultedJob.DAIAD) {
      tables.run("ingest", "--readings", readings).succeeded();
    }
  }

  private Path groups() {
    return tables.folder.resolve("members/groups.csv");
  }

  private org.apache.hadoop.fs.Path aResultFile() throws IOException {
    return Collections.max(
            List.of(outFs.listStatus(out, path -> !path.getName().equals("summary.json"))))
        .getPath();
  }

  List<String> arguments(List<String> more) {
    Map<String, Object> paths =
        Map.of(
            "READINGS", tables.folder.resolve("readings.csv"),
            "GROUPS", groups(),
            "MEMBERS", groups().getParent(),
            "PLUGS", tables.folder.resolve("plugs.csv"),
            "ARCHIVES", tables.folder.resolve("archives"),
            "EVENTS", EXAMPLES.resolve("events"),
            "SCRATCH", scratch.resolve("meterflow"),
            "OUT", out);
    Stream<String> words =
        Stream.of(job.line.split(" "))
            .map(
                word ->
                    Pattern.compile("[A-Z]{3,}")
                        .matcher(word)
                        .replaceAll(
                            name -> Matcher.quoteReplacement(paths.get(name.group()).toString())));
    return Stream.of(
            words,
            job.usesTables() ? tables.settings.stream() : Stream.<String>empty(),
            Stream.of("hadoop.tmp.dir=" + scratch),
            more.stream())
        .flatMap(part -> part)
        .toList();
  }

  Shell.Exit run(List<String> more) {
    return Shell.inThisProcess(arguments(more).toArray());
  }

  boolean hasDraft() throws IOException {
    return outFs.listStatus(out.getParent(), path -> path.getName().startsWith(".")).length > 0;
  }

  private Set<String> output() throws IOException {
    Set<String> lines = new TreeSet<>();
    if (job == FaultedJob.INGEST) {
      lines.addAll(tables.cells(tables.names.byTime(), false));
      lines.addAll(tables.cells(tables.names.byMeter(), false));
    } else if (job.writesTables()) {
      lines.addAll(tables.cells(tables.names.aggregates(), false));
    } else {
      for (FileStatus file :
          outFs.listStatus(out, path -> !path.getName().matches("summary.json|.*\\.crc"))) {
        try (InputStream in = outFs.open(file.getPath())) {
          lines.add(file.getPath().getName() + " " + DigestUtils.md5Hex(in));
        }
      }
    }
    return lines;
  }

  private String summary(Shell.Exit exit) {
    return (exit.succeeded() + exit.err()).replaceAll("\\d+\\.\\d s|\\S*/out\\b", "");
  }

  /** The run went on to the result of an undisturbed one, and counted nothing twice. */
  void assertUndisturbed(Shell.Exit exit) throws Exception {
    assertThat(summary(exit)).isEqualTo(UNDISTURBED.get(job).summary);
    assertRepaired(exit);
  }

  void assertRepaired(Shell.Exit exit) throws Exception {
    exit.succeeded();
    assertThat(output()).isEqualTo(UNDISTURBED.get(job).output);
    assertThat(leftovers()).isSubsetOf(strays);
    if (job.usesTables()) {
      assertThat(tables.cells(tables.names.state(), false))
          .filteredOn(cell -> cell.contains(" holder "))
          .singleElement()
          .asString()
          .endsWith(" holder ");
    }
  }

  void assertFailedClearly(Shell.Exit exit, String cause) throws IOException {
    assertThat(exit.status()).as(exit.out()).isNotZero();
    assertThat(exit.err())
        .containsPattern("Error: .*(" + cause + ")")
        .doesNotContain("\tat ", "Exception");
    assertThat(output()).isEqualTo(earlier);
  }

  /** Tables change a row at a time, so a run that is killed as it writes leaves some of each. */
  void assertNothingLost() throws IOException {
    Set<String> now = output();
    if (job.writesTables()) {
      now.removeAll(UNDISTURBED.get(job).output);
      assertThat(earlier.containsAll(now)).isTrue();
      // A reading may need fewer cells than the one that it replaces.
      assertThat(output().size())
          .isGreaterThanOrEqualTo(Math.min(earlier.size(), UNDISTURBED.get(job).output.size()));
    } else {
      assertThat(now).isEqualTo(earlier);
    }
  }

  void assertSomethingLeft() throws IOException {
    assertThat(strays).as("The killed run left something").isNotEqualTo(leftovers());
  }

  /** Other tests share the sandbox, so only what is new counts. */
  private Set<String> leftovers() throws IOException {
    Configuration conf = TestSandbox.conf();
    Set<String> found = new TreeSet<>();
    for (org.apache.hadoop.fs.Path folder :
        List.of(
            new org.apache.hadoop.fs.Path(scratch.resolve("meterflow").toUri()),
            out.getParent(),
            CLUSTER_SCRATCH,
            MRApps.getStagingAreaDir(conf, TestAdministrator.ordinaryUser()))) {
      FileSystem fs = folder.getFileSystem(conf);
      if (fs.exists(folder)) {
        Stream.of(fs.listStatus(folder)).forEach(entry -> found.add(entry.getPath().toString()));
      }
    }
    try (Admin admin = tables.hbase.admin()) {
      admin.listSnapshots().stream().map(SnapshotDescription::getName).forEach(found::add);
    }
    return found;
  }
}
