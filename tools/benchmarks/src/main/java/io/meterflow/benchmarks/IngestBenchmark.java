package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Files to HBase: ingest beside one client's batched puts. */
@Command(
    name = "ingest",
    mixinStandardHelpOptions = true,
    description =
        "Loads a fleet's readings with Meterflow and with batched puts, and compares the cells.",
    footer = "%nExample:%n  tools/benchmarks/run ingest --meters 2000 --rounds 5")
final class IngestBenchmark extends Benchmark {
  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 10_000;

  IngestBenchmark() {
    super(1);
  }

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path readings = bench.sample(meters, 31).resolve("readings.csv");
    String ours = BenchSandbox.byTime("ingest");
    String peers = BenchSandbox.byTime("puts");
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      Rounds times = new Rounds("puts", "Meterflow");
      String cells = "";
      for (int round = 0; round < rounds(); round++) {
        Run ingest = sandbox.ingest("ingest", readings, BenchSandbox.MIRROR);
        times.add(bench.time(bench.hbaseClient(PutsPeer.class, readings, ours, peers)), ingest);
        cells = sandbox.chore("checksum", ours);
        String put = sandbox.chore("checksum", peers);
        if (!cells.equals(put)) {
          throw new IOException(
              "The cells differ. Meterflow wrote " + cells + ", and the puts " + put + ".");
        }
        sandbox.chore("drop-all");
      }
      times.concludeFaster("Both wrote " + cells + ".");
    }
  }
}
