package io.meterflow.benchmarks;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The checkout whose commands are timed, and a folder for their data. */
record Bench(Path checkout, Path work) {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  Path sandbox() {
    return work.resolve("sandbox");
  }

  ProcessBuilder meterflow(Object... arguments) {
    ProcessBuilder command = process(List.of(checkout.resolve("bin/meterflow")), arguments);
    command.environment().put("METERFLOW_OPTS", "-Xmx1g");
    return command;
  }

  /** Aggregates the readings, groups and users of a folder. */
  ProcessBuilder aggregate(Path fleet, Path out) {
    return meterflow(
        "aggregate",
        "--readings",
        fleet.resolve("readings.csv"),
        "--groups",
        fleet.resolve("groups.csv"),
        "--users",
        fleet.resolve("users.csv"),
        "--out",
        out);
  }

  /** A class of this module, in a process of its own. */
  ProcessBuilder java(Class<?> main, Object... arguments) {
    return process(List.of(JAVA, "-cp", CLASS_PATH, main.getName()), arguments);
  }

  /**
   * The same for a client of the sandbox's HBase, with the libraries and heap that Meterflow has.
   */
  ProcessBuilder hbaseClient(Class<?> main, Object... arguments) {
    Path build = checkout.resolve("tools/cli/target/launcher");
    return process(
        List.of(
            JAVA,
            "-Xmx1g",
            "-XX:+UseParallelGC",
            "@" + checkout.resolve("conf/hbase-java.options"),
            "-Dlog4j2.contextSelector=io.meterflow.cli.LogSetup",
            "-Dmeterflow.log=" + work.resolve("peer.log"),
            "-cp",
            "%s:%s/conf:%s/meterflow-cli.jar:%3$s/lib/*:%3$s/hbase-lib/*"
                .formatted(CLASS_PATH, sandbox(), build),
            main.getName()),
        arguments);
  }

  /** The same for a class that needs only Hadoop's jars. */
  ProcessBuilder hadoopClient(Class<?> main, Object... arguments) {
    String jars = CLASS_PATH + ":" + checkout.resolve("tools/cli/target/launcher/lib/*");
    return process(List.of(JAVA, "-XX:+UseParallelGC", "-cp", jars, main.getName()), arguments);
  }

  private ProcessBuilder process(List<Object> start, Object... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(start.stream(), Stream.of(arguments))
                .map(Object::toString)
                .collect(toCollection(ArrayList::new)));
    // A benchmark drops tables, so it must never find the user's cluster.
    command.environment().keySet().removeAll(List.of("HADOOP_CONF_DIR", "HBASE_CONF_DIR"));
    command.environment().put("METERFLOW_SANDBOX", sandbox().toString());
    return command;
  }

  /** Invents a fleet, and returns the folder of its files. */
  Path sample(int meters, int days, Object... options) throws IOException, InterruptedException {
    Path fleet = work.resolve("fleet");
    ProcessBuilder sample =
        meterflow("sample", "--meters", meters, "--days", days, "--no-forecasts", "--out", fleet);
    Stream.of(options).map(Object::toString).forEach(sample.command()::add);
    time(sample);
    System.out.printf(
        Locale.ROOT,
        "%,d meters, %d days, %.2f GB of readings, %d cores%n",
        meters,
        days,
        Files.size(fleet.resolve("readings.csv")) / 1e9,
        Runtime.getRuntime().availableProcessors());
    return fleet;
  }

  /** Invents some days of plug readings, 1 GB for each, and returns their file. */
  Path plugs(int days) throws IOException, InterruptedException {
    Path file = work.resolve("plugs.csv");
    ProcessBuilder generate = meterflow("plugs", "generate", days * 86_400L, "--seed", 1);
    generate.redirectOutput(file.toFile()).redirectError(work.resolve("last.log").toFile());
    if (generate.start().waitFor() != 0) {
      throw new IOException("Cannot generate plug readings:\n" + output());
    }
    System.out.printf(
        Locale.ROOT,
        "%d hours of plugs, %.2f GB, %d cores%n",
        days * 24,
        Files.size(file) / 1e9,
        Runtime.getRuntime().availableProcessors());
    return file;
  }

  /** What the last timed command printed. */
  String output() throws IOException {
    return Files.readString(work.resolve("last.log"));
  }

  /** The last line that the last timed command printed. */
  String lastLine() throws IOException {
    List<String> lines = Files.readAllLines(work.resolve("last.log"));
    return lines.get(lines.size() - 1);
  }

  Run time(ProcessBuilder command) throws IOException, InterruptedException {
    return Run.of(command, work.resolve("last.log"));
  }

  static void remove(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> entries = Files.walk(tree)) {
        for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
        }
      }
    }
  }
}
