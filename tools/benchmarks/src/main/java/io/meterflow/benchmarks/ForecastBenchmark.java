package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A week's forecasts beside the aggregation of the same twelve weeks. */
@Command(
    name = "forecast",
    mixinStandardHelpOptions = true,
    description = "Forecasts a week from twelve, and aggregates the same readings.",
    footer = "%nExample:%n  tools/benchmarks/run forecast --meters 10000")
final class ForecastBenchmark extends Benchmark {
  private static final int DAYS = 84;

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 50_000;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path fleet = bench.sample(meters, DAYS);
    Path out = bench.work().resolve("out");
    Rounds times = new Rounds("forecast", "aggregate");
    for (int round = 0; round < rounds(); round++) {
      Bench.remove(out);
      Run first =
          bench.time(
              bench.meterflow(
                  "forecast",
                  "--readings",
                  fleet.resolve("readings.csv"),
                  "--groups",
                  fleet.resolve("groups.csv"),
                  "--out",
                  out));
      Bench.remove(out);
      times.add(first, bench.time(bench.aggregate(fleet, out)));
    }
    System.out.printf(Locale.ROOT, "Forecasting takes %.2f times as long.%n", times.conclude());
  }
}
