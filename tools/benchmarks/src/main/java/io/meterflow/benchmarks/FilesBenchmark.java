package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Files to files: Meterflow beside DuckDB. */
@Command(
    name = "files",
    mixinStandardHelpOptions = true,
    description =
        "Aggregates a fleet's files with Meterflow and with DuckDB, and compares the totals.",
    footer = "%nExample:%n  tools/benchmarks/run files --meters 10000 --rounds 5")
final class FilesBenchmark implements Callable<Integer> {
  @CommandLine.ParentCommand private Benchmarks benchmarks;

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 50_000;

  @Option(names = "--days", description = "Default: ${DEFAULT-VALUE}.")
  private int days = 31;

  @Option(names = "--rounds", description = "Runs of each, in turn. Default: ${DEFAULT-VALUE}.")
  private int rounds = 3;

  @Option(
      names = "--sql",
      paramLabel = "FILE",
      description = "Another script for DuckDB, with the inputs and output of aggregate.sql.")
  private @Nullable Path sql;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Bench bench = benchmarks.open();
    try {
      compare(bench);
    } finally {
      Bench.remove(bench.work());
    }
    return 0;
  }

  private void compare(Bench bench) throws IOException, InterruptedException {
    Path fleet = bench.work().resolve("fleet");
    Path ours = bench.work().resolve("totals");
    Path peers = fleet.resolve("rollup.out.csv");
    Path script =
        sql == null
            ? bench.checkout().resolve("tools/benchmarks/aggregate.sql")
            : sql.toAbsolutePath();
    bench.time(
        bench.meterflow(
            "sample", "--meters", meters, "--days", days, "--no-forecasts", "--out", fleet));
    System.out.printf(
        Locale.ROOT,
        "%,d meters, %d days, %.2f GB of readings, %d cores%n",
        meters,
        days,
        Files.size(fleet.resolve("readings.csv")) / 1e9,
        Runtime.getRuntime().availableProcessors());
    List<Run> duckDb = new ArrayList<>();
    List<Run> meterflow = new ArrayList<>();
    for (int round = 0; round < Math.max(1, rounds); round++) {
      Bench.remove(ours);
      Bench.remove(peers);
      duckDb.add(bench.time(bench.java(DuckDbPeer.class, script).directory(fleet.toFile())));
      meterflow.add(
          bench.time(
              bench.meterflow(
                  "aggregate",
                  "--readings",
                  fleet.resolve("readings.csv"),
                  "--groups",
                  fleet.resolve("groups.csv"),
                  "--users",
                  fleet.resolve("users.csv"),
                  "--out",
                  ours)));
      System.out.printf(
          "round %d   DuckDB %s   Meterflow %s%n",
          round + 1, duckDb.get(round), meterflow.get(round));
    }
    Run peer = Run.typical(duckDb);
    Run own = Run.typical(meterflow);
    System.out.printf("median    DuckDB %s   Meterflow %s%n", peer, own);
    System.out.printf(
        Locale.ROOT,
        "The totals agree on all %,d rows. Meterflow is %.2f times as fast.%n",
        SameTotals.check(ours, peers),
        peer.seconds() / own.seconds());
  }
}
