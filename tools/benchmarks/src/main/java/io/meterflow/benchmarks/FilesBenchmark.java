package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Files to files: Meterflow beside DuckDB. */
@Command(
    name = "files",
    mixinStandardHelpOptions = true,
    description =
        "Aggregates a fleet's files with Meterflow and with DuckDB, and compares the totals.",
    footer = "%nExample:%n  tools/benchmarks/run files --meters 10000 --rounds 5")
final class FilesBenchmark extends Benchmark {
  @Option(names = "--meters", split = ",", description = "Default: 10000,50000.")
  private List<Integer> meters = List.of(10_000, 50_000);

  @Option(names = "--days", description = "Default: ${DEFAULT-VALUE}.")
  private int days = 31;

  @Option(
      names = "--sql",
      paramLabel = "FILE",
      description = "Another script for DuckDB, with the inputs and output of aggregate.sql.")
  private @Nullable Path sql;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    for (int size : meters) {
      Path fleet = bench.sample(size, days);
      race(bench, fleet);
      Bench.remove(fleet);
    }
  }

  private void race(Bench bench, Path fleet) throws IOException, InterruptedException {
    Path ours = bench.work().resolve("totals");
    Path peers = fleet.resolve("rollup.out.csv");
    Path script =
        sql == null
            ? bench.checkout().resolve("tools/benchmarks/aggregate.sql")
            : sql.toAbsolutePath();
    Rounds times = new Rounds("DuckDB", "Meterflow");
    for (int round = 0; round < rounds(); round++) {
      Bench.remove(ours);
      Bench.remove(peers);
      times.add(
          bench.time(bench.java(DuckDbPeer.class, script).directory(fleet.toFile())),
          bench.time(bench.aggregate(fleet, ours)));
    }
    // The peer books each difference at its reading.
    Bench.remove(ours);
    ProcessBuilder atReading = bench.aggregate(fleet, ours);
    atReading.command().add("meterflow.booking=at-reading");
    bench.time(atReading);
    times.concludeFaster(
        String.format(
            Locale.ROOT, "The totals agree on all %,d rows.", SameTotals.check(ours, peers)));
  }
}
