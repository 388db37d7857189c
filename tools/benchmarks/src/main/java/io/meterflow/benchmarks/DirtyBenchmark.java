package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Files to files: a fleet with real dirt beside the clean one. */
@Command(
    name = "dirty",
    mixinStandardHelpOptions = true,
    description =
        "Aggregates a fleet with the uneven times, gaps and faults of a real one, and the same"
            + " fleet without them.",
    footer = "%nExample:%n  tools/benchmarks/run dirty --meters 10000")
final class DirtyBenchmark extends Benchmark {
  private static final int DAYS = 31;

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 50_000;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path dirty = Files.move(bench.sample(meters, DAYS, "--dirty"), bench.work().resolve("dirty"));
    Path clean = bench.sample(meters, DAYS);
    Path out = bench.work().resolve("totals");
    Rounds times = new Rounds("dirty", "clean");
    for (int round = 0; round < rounds(); round++) {
      Bench.remove(out);
      Run first = bench.time(bench.aggregate(dirty, out));
      Bench.remove(out);
      times.add(first, bench.time(bench.aggregate(clean, out)));
    }
    System.out.printf(Locale.ROOT, "The dirty fleet takes %.2f times as long.%n", times.conclude());
  }
}
