package io.meterflow.aggregate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A test that writes its own small input. */
abstract class WithFiles {
  static final String DIFFERENCES = "serial;time;difference";
  static final String REGISTERS = "serial;time;register";
  static final String KEEP_GOING = "input.max-rejected-share=1";

  @TempDir Path folder;

  Path write(String name, String... lines) throws IOException {
    return Files.writeString(folder.resolve(name), String.join("\n", lines) + "\n");
  }

  Path readings(String... lines) throws IOException {
    return write("readings.csv", lines);
  }

  Run aggregate(Object... arguments) {
    return Run.of(
        folder.resolve("out"),
        Stream.concat(Stream.of(Run.AT_READING), Stream.of(arguments)).toArray());
  }

  Run inMadrid(Path readings, Object... more) {
    return aggregate(
        "--readings", readings, "--zone", "Europe/Madrid", "--meter-days", List.of(more));
  }
}
