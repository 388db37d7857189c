package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code tools/benchmarks/run}. */
@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    subcommands = {
      FilesBenchmark.class,
      DirtyBenchmark.class,
      FormatsBenchmark.class,
      UsageBenchmark.class,
      ForecastBenchmark.class,
      MeterBenchmark.class,
      TablesBenchmark.class,
      DayBenchmark.class,
      DailyBenchmark.class,
      IngestBenchmark.class,
      PlugsBenchmark.class,
      LoaderBenchmark.class,
      PhasorBenchmark.class,
      FindBenchmark.class,
      ExampleBenchmark.class
    },
    description = "Times Meterflow beside its peers. With no command, runs every benchmark.",
    footer = "%nExample:%n  tools/benchmarks/run --work /var/tmp tables --meters 2000")
public final class Benchmarks implements Callable<Integer> {
  @CommandLine.Spec private CommandLine.Model.CommandSpec spec;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "Where the data goes; it needs 10 GB. Default: ${DEFAULT-VALUE}.")
  private Path work = Path.of(System.getProperty("java.io.tmpdir"));

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    for (CommandLine command : spec.subcommands().values()) {
      System.out.printf("%n%s%n", command.getCommandName());
      command.<Benchmark>getCommand().runIn(open());
    }
    return 0;
  }

  Bench open() throws IOException {
    return new Bench(
        Path.of(System.getProperty("meterflow.checkout")),
        Files.createTempDirectory(work.toAbsolutePath(), "meterflow-benchmark-"));
  }
}
