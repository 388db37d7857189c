package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * One more day of a large fleet, beside another build and beside a day on which silent meters
 * return.
 */
@Command(
    name = "day",
    mixinStandardHelpOptions = true,
    description =
        "Times the ingest and aggregation of one more day after two months. Then does the same for"
            + " a day on which one meter in a hundred returns from a silence of up to 60 days, and"
            + " gives the size of the store.",
    footer = "%nExample:%n  tools/benchmarks/run day --meters 10000 --beside ../older-checkout")
final class DayBenchmark extends Benchmark {
  private static final LocalDate START = LocalDate.of(2024, 5, 1);
  private static final int HISTORY = 57;
  private static final String STEM = "fleet";

  /** The history, and a day that lets Java archive the classes of a daily run. */
  private static final int UNTIMED = 2;

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 40_000;

  @Option(
      names = "--beside",
      paramLabel = "CHECKOUT",
      description = "Another build to time, on a sandbox of its own.")
  private @Nullable Path beside;

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path fleet =
        bench.sample(
            meters,
            HISTORY + rounds() + 2,
            "--start",
            START,
            "--zone",
            Delivery.ZONE,
            "--returning");
    LocalDate lateDay = START.plusDays(HISTORY + rounds() + 1L);

    SortedMap<LocalDate, Delivery> byDay = Delivery.daily(fleet);
    List<Delivery> days = new ArrayList<>();
    for (int at = 0; at < UNTIMED + rounds(); at++) {
      LocalDate first = at == 0 ? START : lastDayOf(at);
      LocalDate end = lastDayOf(at).plusDays(1);
      days.add(Delivery.join(fleet, byDay.subMap(first, end).values()));
    }
    List<Run> theirs = List.of();
    // Each build has a server of its own, so that neither pays for the other's compactions.
    if (beside != null) {
      Bench other =
          new Bench(beside.toAbsolutePath(), Files.createDirectory(bench.work().resolve("other")));
      try (BenchSandbox sandbox = new BenchSandbox(other)) {
        theirs = run(sandbox, days, fleet);
      }
    }
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      List<Run> usual = run(sandbox, days, fleet);
      Delivery late = Objects.requireNonNull(byDay.get(lateDay));
      Run returning = sandbox.runDay(STEM, late, fleet, lateDay);
      days.add(late);
      sandbox.checkSum(STEM, fleet, days.stream().mapToDouble(Delivery::sum).sum());
      if (beside != null) {
        Rounds times = new Rounds("the other build", "Meterflow");
        for (int round = 0; round < rounds(); round++) {
          times.add(theirs.get(round), usual.get(round));
        }
        times.concludeFaster("The sum agrees with the files.");
      }
      System.out.printf(
          Locale.ROOT,
          "A usual day: %s. With the returning meters: %s, which is %.2f times as long.%nThe store"
              + " has %.2f bytes for each reading.%n",
          Run.typical(usual),
          returning,
          returning.seconds() / Run.typical(usual).seconds(),
          Double.parseDouble(sandbox.chore("compacted-size", BenchSandbox.byTime(STEM)))
              / days.stream().mapToLong(Delivery::readings).sum());
    }
  }

  private static LocalDate lastDayOf(int delivery) {
    return START.plusDays(HISTORY + delivery - 1L);
  }

  /** Returns the times of the days that count. */
  private static List<Run> run(BenchSandbox sandbox, List<Delivery> days, Path fleet)
      throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (int at = 0; at < days.size(); at++) {
      runs.add(sandbox.runDay(STEM, days.get(at), fleet, lastDayOf(at)));
    }
    return runs.subList(UNTIMED, runs.size());
  }
}
