package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The checkout whose commands are timed, and a folder for their data. */
record Bench(Path checkout, Path work) {
  ProcessBuilder meterflow(Object... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of(checkout.resolve("bin/meterflow")), Stream.of(arguments))
                .map(Object::toString)
                .toList());
    command.environment().put("METERFLOW_OPTS", "-Xmx1g");
    return command;
  }

  /** A class of this module, in a process of its own. */
  ProcessBuilder java(Class<?> main, Object... arguments) {
    Stream<Object> start =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return new ProcessBuilder(
        Stream.concat(start, Stream.of(arguments)).map(Object::toString).toList());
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
