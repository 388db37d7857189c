package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A daily run after a year of history, beside one after a week. */
@Command(
    name = "daily",
    mixinStandardHelpOptions = true,
    description =
        "Times the ingest and aggregation of one more day, after a year and after a week of"
            + " history.",
    footer = "%nExample:%n  tools/benchmarks/run daily --meters 500 --rounds 5")
final class DailyBenchmark extends Benchmark {

  private static final int YEAR = 365;
  private static final int WEEK = 7;

  /** The rounds end with a year, whose totals then have the most to add up. */
  private static final LocalDate END = LocalDate.of(2025, 1, 1);

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 1000;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    LocalDate today = END.minusDays(rounds());
    Path fleet =
        bench.sample(
            meters, YEAR + rounds(), "--start", today.minusDays(YEAR), "--zone", Delivery.ZONE);
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      Map<String, Double> sums = new HashMap<>();
      for (Map.Entry<String, Integer> history : Map.of("year", YEAR, "week", WEEK).entrySet()) {
        Delivery days = Delivery.cut(fleet, today.minusDays(history.getValue()), today);
        sandbox.runDay(history.getKey(), days, fleet, today.minusDays(1));
        sums.put(history.getKey(), days.sum());
      }
      Rounds times = new Rounds("year", "week");
      for (; today.isBefore(END); today = today.plusDays(1)) {
        Delivery day = Delivery.cut(fleet, today, today.plusDays(1));
        times.add(
            sandbox.runDay("year", day, fleet, today), sandbox.runDay("week", day, fleet, today));
        sums.replaceAll((stem, sum) -> sum + day.sum());
      }
      for (Map.Entry<String, Double> sum : sums.entrySet()) {
        sandbox.checkSum(sum.getKey(), fleet, sum.getValue());
      }
      System.out.printf(
          Locale.ROOT,
          "The sums agree with the files. After a year, a run takes %.2f times as long.%n",
          times.conclude());
    }
  }
}
