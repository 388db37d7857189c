package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code tools/benchmarks/run}. */
@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    subcommands = FilesBenchmark.class,
    description = "Times Meterflow beside its peers. With no command, runs the benchmark of files.")
public final class Benchmarks {
  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "Where the data goes; it needs 4 GB. Default: ${DEFAULT-VALUE}.")
  private Path work = Path.of(System.getProperty("java.io.tmpdir"));

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .execute(arguments.length == 0 ? new String[] {"files"} : arguments));
  }

  Bench open() throws IOException {
    return new Bench(
        Path.of(System.getProperty("meterflow.checkout")),
        Files.createTempDirectory(work.toAbsolutePath(), "meterflow-benchmark-"));
  }
}
