package io.meterflow.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A daily run after a year of history, beside one after a week. */
@Command(
    name = "daily",
    mixinStandardHelpOptions = true,
    description =
        "Ingests one more day in each round, and times its aggregation after a year and after a"
            + " week of history.",
    footer = "%nExample:%n  tools/benchmarks/run daily --meters 500 --rounds 5")
final class DailyBenchmark extends Benchmark {
  private static final ZoneId ZONE = ZoneId.of("Europe/Madrid");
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
        bench.sample(meters, YEAR + rounds(), "--start", today.minusDays(YEAR), "--zone", ZONE);
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      sandbox.ingest("year", cut(fleet, today.minusDays(YEAR), today));
      sandbox.aggregate("year", fleet);
      sandbox.ingest("week", cut(fleet, today.minusDays(WEEK), today));
      sandbox.aggregate("week", fleet);
      Rounds times = new Rounds("year", "week");
      for (; today.isBefore(END); today = today.plusDays(1)) {
        Path day = cut(fleet, today, today.plusDays(1));
        sandbox.ingest("year", day);
        sandbox.ingest("week", day);
        times.add(sandbox.aggregate("year", fleet), sandbox.aggregate("week", fleet));
      }
      for (String stem : List.of("year", "week")) {
        sandbox.checkSum(stem, fleet, sandbox.scan(stem));
      }
      System.out.printf(
          Locale.ROOT,
          "The sums agree with scans. After a year, a run takes %.2f times as long.%n",
          times.conclude());
    }
  }

  /** A file of the fleet's readings from one day up to another. */
  private static Path cut(Path fleet, LocalDate first, LocalDate end) throws IOException {
    // A sample's times are in UTC and of one width, so they compare as text.
    String from = first.atStartOfDay(ZONE).toInstant().toString();
    String until = end.atStartOfDay(ZONE).toInstant().toString();
    Path part = fleet.resolveSibling("part.csv");
    try (BufferedReader lines = Files.newBufferedReader(fleet.resolve("readings.csv"));
        Writer out = Files.newBufferedWriter(part)) {
      out.append(lines.readLine()).append('\n');
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String time = line.split(";", 3)[1];
        if (time.compareTo(from) >= 0 && time.compareTo(until) < 0) {
          out.append(line).append('\n');
        }
      }
    }
    return part;
  }
}
