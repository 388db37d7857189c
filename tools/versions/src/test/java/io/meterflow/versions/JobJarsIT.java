package io.meterflow.versions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs job jars in process as `hadoop jar` does, on the libraries of other versions. */
class JobJarsIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final String AGGREGATE =
      "--readings examples/readings.csv --groups examples/groups.csv --out out";

  /** The working folder. It is also first on the class path. */
  @TempDir Path folder;

  private String launcher = "org.apache.hadoop.util.RunJar";
  private String leftOut = "";

  /** Starts Hadoop's launcher as if on Java 8. */
  public static final class OnJava8 {
    public static void main(String[] arguments) throws Exception {
      System.setProperty("java.specification.version", "1.8");
      Class.forName("org.apache.hadoop.util.RunJar")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    }
  }

  /** Returns what the jar printed. The line is split at spaces, and examples/ is the checkout's. */
  private String run(String age, String job, String line, int status) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1", "-cp"));
    command.add(
        Stream.concat(
                Stream.of(folder, CHECKOUT.resolve("tools/versions/target/test-classes")),
                LinkageIT.cluster(age).stream()
                    .filter(jar -> !jar.toFile().getName().matches(leftOut)))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(launcher);
    command.add(LinkageIT.jars("jobs/" + job + "/target", "-job.jar").get(0).toString());
    Stream.of(line.split(" "))
        .map(word -> word.startsWith("examples/") ? CHECKOUT + "/" + word : word)
        .forEach(command::add);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isEqualTo(status);
    return printed;
  }

  @ParameterizedTest
  @ValueSource(strings = {"oldest", "newest"})
  void filesAreAggregated(String age) throws Exception {
    Files.writeString(
        folder.resolve("my.properties"), "\uFEFF input.encoding = windows-\\\n  1252 \n");
    assertThat(run(age, "aggregate", AGGREGATE + " --config my.properties", 0))
        .contains("5,603 used");
    assertThat(Files.readAllLines(folder.resolve("out/aggregates.csv"))).hasSize(3557);
  }

  @ParameterizedTest
  @ValueSource(strings = {"oldest", "newest"})
  void recordsAreFound(String age) throws Exception {
    // The third day is in Snappy, for which Hadoop 3.3.0 has no code for every processor.
    String spec = "{\"spec\":{\"type\":\"LEAK$\",\"timerange\":[20240301,20240302]}}";
    run(
        age,
        "record-finder",
        "--hdir examples/events --records-output found.json --spec " + spec,
        0);
    assertThat(folder.resolve("found.json")).content().contains("\"LEAK\"");
  }

  @Test
  void aCauseThatHadoopOnlyLogsToReload4jReachesTheUser() throws Exception {
    assertThat(run("newest", "aggregate", AGGREGATE + " mapreduce.task.io.sort.mb=5000", 1))
        .containsPattern("Error: The job .*Invalid \"mapreduce.task.io.sort.mb\": 5000");
  }

  @Test
  void anOldHadoopIsRefused() throws Exception {
    Files.writeString(folder.resolve("common-version-info.properties"), "version=3.2.4");
    assertThat(run("oldest", "aggregate", AGGREGATE, 2))
        .contains("Error: Hadoop 3.2.4 is not supported");
  }

  @Test
  void anOldJavaIsRefused() throws Exception {
    launcher = OnJava8.class.getName();
    assertThat(run("oldest", "aggregate", AGGREGATE, 2)).contains("Error: Java 8 is too old");
  }

  @Test
  void aMissingLibraryIsExplained() throws Exception {
    leftOut = "jackson-core-2.*";
    assertThat(run("oldest", "aggregate", AGGREGATE, 2))
        .contains("Error: A library is missing", "jackson");
    leftOut = "hbase-.*";
    assertThat(
            run(
                "oldest",
                "ingest",
                "--readings examples/readings.csv hbase.zookeeper.quorum=localhost",
                2))
        .contains("Error: HBase's client is not on the class path");
  }
}
