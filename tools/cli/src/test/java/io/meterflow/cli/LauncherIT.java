package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** The launcher script, as a user calls it. */
class LauncherIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  @TempDir Path folder;

  private record Exit(int status, String out, String err) {}

  private Exit run(Map<String, String> environment, String... arguments) throws Exception {
    Path link = folder.resolve("mf");
    if (!Files.isSymbolicLink(link)) {
      Files.createSymbolicLink(
          link, folder.toRealPath().relativize(CHECKOUT.toRealPath().resolve("bin/meterflow")));
    }
    Path err = folder.resolve("err.txt");
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of(link.toString()), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectError(err.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "METERFLOW_BUILD",
                CHECKOUT.resolve("tools/cli/target").toString(),
                "METERFLOW_LOG_DIR",
                folder.resolve("logs").toString()));
    command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
    command.environment().putAll(environment);
    Process process = command.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Exit(process.waitFor(), out, Files.readString(err));
  }

  private Exit run(String... arguments) throws Exception {
    return run(Map.of(), arguments);
  }

  @Test
  void makesTheExampleFleetAndAggregatesItFromAnyFolder() throws Exception {
    assertThat(
            run(
                    "sample",
                    "--meters",
                    "24",
                    "--days",
                    "10",
                    "--start",
                    "2024-03-25",
                    "--areas",
                    "3",
                    "--sets",
                    "1",
                    "--out",
                    "my fleet")
                .status)
        .isZero();
    for (String file : List.of("readings.csv", "forecasts.csv", "groups.csv", "users.csv")) {
      assertThat(folder.resolve("my fleet").resolve(file))
          .hasSameBinaryContentAs(CHECKOUT.resolve("examples").resolve(file));
    }
    assertThat(run("aggregate", "--readings", "my fleet/readings.csv", "--out", "my fleet").status)
        .isEqualTo(2);
    Exit exit =
        run(
            "aggregate",
            "--readings",
            "my fleet/readings.csv",
            "meterflow.top=1",
            "--groups",
            "my fleet/groups.csv",
            "--out",
            "a,b");
    assertThat(exit.err).isEmpty();
    assertThat(exit.out).contains("5,603 used", "Wrote a,b");
    assertThat(folder.resolve("a,b").toFile().list())
        .contains("_SUCCESS", "aggregates.csv", "rankings.csv", "summary.json")
        .noneMatch(name -> name.startsWith("."));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("mf", "err.txt", "logs", "my fleet", "a,b");
    assertThat(folder.resolve("logs/meterflow.log")).content().contains("LocalJobRunner");
  }

  @Test
  void millionsOfDifferentLoadsInAnHourFitASmallHeap() throws Exception {
    int loads = 4_200_000;
    try (Writer out = Files.newBufferedWriter(folder.resolve("plugs.csv"))) {
      for (int load = 0; load < loads; load++) {
        out.write("0,0," + (load < loads - 9 ? 0 : 1) + ",0,0," + load + "\n");
      }
    }

    Exit exit =
        run(Map.of("METERFLOW_OPTS", "-Xmx128m"), "plugs", "outliers", "plugs.csv", "--out", "out");

    assertThat(exit.err).isEmpty();
    assertThat(folder.resolve("out/outliers.csv"))
        .content()
        .endsWith("\n0,0,2099999.5,1,2,50.00\n");
  }

  @Test
  void everyCommandsHelpHasAnExample() throws Exception {
    assertThat(run("--help").out).contains("Example");
    for (Map.Entry<String, CommandLine> command :
        Meterflow.commandLine().getSubcommands().entrySet()) {
      assertThat(command.getValue().getUsageMessage())
          .contains("Example", "meterflow " + command.getKey());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--readings plain, true",
    "--readings=plain/a.csv --out packed, true",
    "--readings plain input.time.zone=UTC, true",
    "--tables --groups plain/a.csv --from 2024-03-01, true",
    "--tables --groups plain/a.csv, false",
    "--readings plain --forecasts packed, false",
    "--readings plain/*.csv, false",
    "--readings plain hdfs:///readings, false"
  })
  void leavesOutTheOptimisingCompilerOnlyForAJobKnownToBeSmall(String arguments, boolean small)
      throws Exception {
    byte[] content = new byte[40_000_000];
    new Random(1).nextBytes(content);
    Files.write(Files.createDirectory(folder.resolve("plain")).resolve("a.csv"), content);
    Files.write(Files.createDirectory(folder.resolve("packed")).resolve("a.csv.gz"), content);

    Exit exit =
        run(
            Map.of("METERFLOW_OPTS", "-XX:+PrintCommandLineFlags -version"),
            ("aggregate --help " + arguments).split(" "));

    assertThat(exit.out).contains("-XX:+UseParallelGC");
    assertThat(exit.out.contains("-XX:TieredStopAtLevel=1")).isEqualTo(small);
  }

  @Test
  void tellsItsVersion() throws Exception {
    assertThat(run("--version").out).matches("Meterflow \\d+\\.\\d+\\.\\d+\n");
  }

  @Test
  void badInputExitsWithTwoAndOneLine() throws Exception {
    assertThat(run("aggregate", "--readings", "missing.csv", "--out", "out"))
        .isEqualTo(
            new Exit(
                2,
                "",
                "Error: Cannot read missing.csv: there is no such file or folder. Check the"
                    + " path.\n"));
  }

  @Test
  void saysPlainlyThatJavaIsMissing() throws Exception {
    Exit exit = run(Map.of("JAVA_HOME", folder.toString()), "--version");
    assertThat(exit.status).isEqualTo(1);
    assertThat(exit.err).contains("Java was not found", "17");
  }

  @Test
  void refusesAJavaThatIsTooOld() throws Exception {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    for (Map.Entry<String, Integer> old : Map.of("1.8.0_412", 8, "11.0.23", 11).entrySet()) {
      Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + old.getKey() + "\"' >&2");
      assertThat(java.toFile().setExecutable(true)).isTrue();
      Exit exit = run(Map.of("JAVA_HOME", folder.toString()), "--version");
      assertThat(exit.status).isEqualTo(2);
      assertThat(exit.err).startsWith("Error: Java " + old.getValue() + " is too old");
    }
  }

  @ParameterizedTest
  @MethodSource("installedJavas")
  void runsWithNoWarningOfJavas(Path home) throws Exception {
    Exit exit =
        run(
            Map.of("JAVA_HOME", home.toString()),
            "aggregate",
            "--readings",
            CHECKOUT + "/examples/readings.csv",
            "--format",
            "parquet",
            "--out",
            "out");
    assertThat(exit.err).isEmpty();
    assertThat(exit.out).contains("5,603 used");
  }

  /** This one, and those beside it that are newer. */
  static List<Path> installedJavas() throws Exception {
    Path own = Path.of(System.getProperty("java.home")).toRealPath();
    Set<Path> homes = new TreeSet<>(Set.of(own));
    for (String name : own.getParent().toFile().list()) {
      Path release = own.resolveSibling(name).resolve("release");
      if (Files.exists(release)
          && Files.readString(release).matches("(?s).*JAVA_VERSION=\"[2-9]\\d.*")) {
        homes.add(release.getParent().toRealPath());
      }
    }
    return List.copyOf(homes);
  }

  @Test
  void aCauseThatHadoopOnlyLogsReachesTheUserAndTheLog() throws Exception {
    String[] failing = {
      "aggregate",
      "--readings",
      CHECKOUT + "/examples/readings.csv",
      "--out",
      "out",
      "mapreduce.task.io.sort.mb=5000"
    };
    String cause = "Invalid \"mapreduce.task.io.sort.mb\": 5000";
    Exit exit = run(Map.of("METERFLOW_LOG_DIR", folder + "/100% new"), failing);
    assertThat(exit.status).isEqualTo(1);
    assertThat(exit.err).startsWith("Error: ").contains(cause);
    assertThat(folder.resolve("100% new/meterflow.log"))
        .content()
        .contains("WARN  LocalJobRunner: job_local", cause);

    Path silent = Files.writeString(folder.resolve("silent.properties"), "rootLogger=OFF");
    assertThat(run(Map.of("METERFLOW_OPTS", "-Dlog4j2.configurationFile=" + silent), failing).err)
        .startsWith("Error: ")
        .contains(cause);
    assertThat(folder.resolve("logs/meterflow.log")).doesNotExist();
  }

  @Test
  void aFullLogIsRolledOver() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("100% ${new}"));
    Files.write(logs.resolve("meterflow.log"), new byte[21 << 20]);
    Exit exit =
        run(
            Map.of("METERFLOW_LOG_DIR", logs.toString()),
            "aggregate",
            "--readings",
            CHECKOUT + "/examples/readings.csv",
            "--out",
            "out");
    assertThat(exit.err).isEmpty();
    assertThat(logs.toFile().list()).containsOnly("meterflow.log", "meterflow.log.1");
    assertThat(logs.resolve("meterflow.log")).content().contains("LocalJobRunner");
  }

  @Test
  void completesCommandsAndTheirOptions() throws Exception {
    Files.writeString(folder.resolve("completion.bash"), run("completion").out);
    String script =
        "source completion.bash; for COMP_LINE in 'meterflow sched' 'meterflow rerun --fr'; do"
            + " COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " _complete_meterflow; echo $COMPREPLY; done";
    assertThat(new Shell(folder, Map.of()).run(List.of("bash", "-c", script)).out().lines())
        .containsExactly("schedule", "--from");
  }
}
