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
        "Aggregates for the first time, from the store and from DAIAD's table by time, beside one"
            + " client that scans every cell of that table. Compares the sums.",
    footer = "%nExample:%n  tools/benchmarks/run tables --meters 2000 --rounds 5")
final class TablesBenchmark extends Benchmark {
  private static final String PLATFORM = "platform";
  private static final String STORE = "store";

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 40_000;

  TablesBenchmark() {
    super(1);
  }

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path fleet = bench.sample(meters, 31);
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      sandbox.ingest(PLATFORM, fleet.resolve("readings.csv"), BenchSandbox.MIRROR);
      // The first scan warms the server.
      sandbox.scan(PLATFORM);
      Rounds fromTable = new Rounds("scan", "Meterflow from DAIAD's table");
      Rounds fromStore = new Rounds("scan", "Meterflow from the store");
      for (int round = 0; round < rounds(); round++) {
        sandbox.forget(PLATFORM);
        BenchSandbox.Scanned scanned = sandbox.scan(PLATFORM);
        fromTable.add(scanned.run(), sandbox.aggregate(PLATFORM, fleet));
        sandbox.checkSum(PLATFORM, fleet, scanned.sum());
        sandbox.ingest(STORE, fleet.resolve("readings.csv"));
        fromStore.add(scanned.run(), sandbox.aggregate(STORE, fleet));
        sandbox.checkSum(STORE, fleet, scanned.sum());
        sandbox.forget(STORE);
      }
      fromTable.concludeFaster("The sums agree.");
      fromStore.concludeFaster("The sums agree.");
    }
  }
}
