package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** HBase to HBase: a first aggregation beside one client's scan. */
@Command(
    name = "tables",
    mixinStandardHelpOptions = true,
    description =
        "Aggregates a table for the first time, beside one client that scans every cell of it, and"
            + " compares the sums.",
    footer = "%nExample:%n  tools/benchmarks/run tables --meters 2000 --rounds 5")
final class TablesBenchmark extends Benchmark {
  private static final String STEM = "fleet";

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 10_000;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path fleet = bench.sample(meters, 31);
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      sandbox.ingest(STEM, fleet.resolve("readings.csv"));
      // The first scan warms the server.
      sandbox.scan(STEM);
      Rounds times = new Rounds("scan", "Meterflow");
      for (int round = 0; round < rounds(); round++) {
        sandbox.chore("forget", BenchSandbox.byTime(STEM), BenchSandbox.aggregates(STEM));
        BenchSandbox.Scanned scanned = sandbox.scan(STEM);
        times.add(scanned.run(), sandbox.aggregate(STEM, fleet));
        sandbox.checkSum(STEM, fleet, scanned);
      }
      times.concludeFaster("The sums agree.");
    }
  }
}
