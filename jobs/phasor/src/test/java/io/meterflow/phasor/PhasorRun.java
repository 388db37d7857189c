package io.meterflow.phasor;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.command.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** One run of a command in this JVM. */
record PhasorRun(int status, String out, String err) {
  static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  static PhasorRun phasor(Object... words) {
    return of(new PhasorCommand(), words);
  }

  static PhasorRun of(Object command, Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Commands.run(
            new CommandLine(command).setOut(new PrintWriter(out)).setErr(new PrintWriter(err)),
            Stream.of(words).map(Object::toString).toArray(String[]::new));
    return new PhasorRun(status, out.toString(), err.toString());
  }

  /** A file's lines below the header. */
  static List<String> rows(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    return lines.subList(1, lines.size());
  }

  PhasorRun succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  void refused(String... words) {
    assertThat(status).as(out + err).isEqualTo(2);
    assertThat(err).contains(words).doesNotContain("\tat ", "Exception");
  }
}
