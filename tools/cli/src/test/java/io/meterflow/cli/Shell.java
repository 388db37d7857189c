package io.meterflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.command.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs commands as a user does, in a folder and with a sandbox of the test's choosing. */
record Shell(Path folder, Map<String, String> environment) {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  record Exit(int status, String out, String err) {
    String succeeded() {
      assertThat(status).as(err).isZero();
      return out;
    }

    String refused() {
      return endedWith(2);
    }

    String failed() {
      return endedWith(1);
    }

    private String endedWith(int expected) {
      assertThat(status).as(out + err).isEqualTo(expected);
      assertThat(err).doesNotContain("\tat ");
      return err;
    }
  }

  static Shell in(Path folder, Path sandbox) {
    return new Shell(
        folder,
        Map.of(
            "METERFLOW_SANDBOX", sandbox.toString(),
            "METERFLOW_BUILD", CHECKOUT.resolve("tools/cli/target").toString(),
            "METERFLOW_LOG_DIR", folder.resolve("logs").toString()));
  }

  /** Runs a command without the launcher script, which is much quicker. */
  static Exit inThisProcess(Object... words) {
    String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Commands.run(
            Meterflow.commandLine(arguments)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err)),
            arguments);
    return new Exit(status, out.toString(), err.toString());
  }

  Shell with(String variable, Object value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value.toString());
    return new Shell(folder, changed);
  }

  /** The line is split at spaces. The words after it are passed as they are. */
  Exit meterflow(String line, Object... words) throws IOException, InterruptedException {
    return run(
        Stream.of(
                Stream.of(CHECKOUT.resolve("bin/meterflow")),
                Stream.of(line.split(" ")),
                Stream.of(words))
            .<Object>flatMap(part -> part)
            .map(Object::toString)
            .toList());
  }

  Exit run(List<String> command) throws IOException, InterruptedException {
    Path err = Files.createTempFile(folder, "err", ".txt");
    Process process = builder(command, err).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Exit(process.waitFor(), out, Files.readString(err));
  }

  /** Starts Meterflow, and ends it in the given way once the moment has come. */
  Exit killWhen(Callable<Boolean> moment, Consumer<Process> kill, List<String> arguments)
      throws Exception {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, CHECKOUT.resolve("bin/meterflow").toString());
    Path err = Files.createTempFile(folder, "err", ".txt");
    Process process = builder(command, err).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      while (!moment.call()) {
        assertThat(process.isAlive()).as(Files.readString(err)).isTrue();
        Thread.sleep(5);
      }
    } finally {
      kill.accept(process);
    }
    return new Exit(process.waitFor(), "", Files.readString(err));
  }

  private ProcessBuilder builder(List<String> command, Path err) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(
            Set.of(
                "JAVA_TOOL_OPTIONS",
                "_JAVA_OPTIONS",
                "HADOOP_CONF_DIR",
                "HBASE_CONF_DIR",
                "OOZIE_URL"));
    builder.environment().putAll(environment);
    return builder;
  }
}
