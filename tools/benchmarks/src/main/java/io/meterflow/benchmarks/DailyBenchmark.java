package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The daily workflow after two years of daily deliveries, beside that after ten weeks. */
@Command(
    name = "daily",
    mixinStandardHelpOptions = true,
    description =
        "Times 'meterflow run' for one more day, after two years and after ten weeks of daily"
            + " deliveries.",
    footer = "%nExample:%n  tools/benchmarks/run daily --meters 500 --rounds 5")
final class DailyBenchmark extends Benchmark {
  /** The rounds end with a year, whose totals then have the most to add up. */
  private static final LocalDate END = LocalDate.of(2025, 1, 1);

  private static final DateTimeFormatter FOLDER = DateTimeFormatter.ofPattern("yyyy/MM/dd");

  @Option(names = "--meters", description = "Default: ${DEFAULT-VALUE}.")
  private int meters = 1000;

  /** A root and tables of its own, with some days of history. */
  private record Installation(String name, int history, BenchSandbox sandbox) {
    Run run(Object... arguments) throws IOException, InterruptedException {
      return sandbox.onTables(
          name, List.of(arguments), "meterflow.root=/" + name, "meterflow.zone=" + Delivery.ZONE);
    }
  }

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    LocalDate start = END.minusDays(rounds());
    try (BenchSandbox sandbox = new BenchSandbox(bench)) {
      Installation older = new Installation("years", 730, sandbox);
      Installation newer = new Installation("weeks", 70, sandbox);
      LocalDate first = start.minusDays(older.history());
      Path fleet =
          bench.sample(
              meters, older.history() + rounds(), "--start", first, "--zone", Delivery.ZONE);
      SortedMap<LocalDate, Delivery> days = Delivery.daily(fleet);
      for (Installation each : List.of(older, newer)) {
        catchUp(bench, each, fleet, days.subMap(start.minusDays(each.history()), start));
      }
      Rounds times = new Rounds(older.name(), newer.name());
      for (var delivery : days.subMap(start, END).entrySet()) {
        LocalDate day = delivery.getKey();
        for (Installation each : List.of(older, newer)) {
          each.run("stage", "--day", day, "--readings", delivery.getValue().file());
        }
        times.add(older.run("run", "--day", day), newer.run("run", "--day", day));
      }
      for (Installation each : List.of(older, newer)) {
        var delivered = days.subMap(start.minusDays(each.history()), END).values();
        sandbox.checkSum(each.name(), fleet, delivered.stream().mapToDouble(Delivery::sum).sum());
      }
      System.out.printf(
          Locale.ROOT,
          "The sums agree with the files. After two years, a run takes %.2f times as long.%n",
          times.conclude());
    }
  }

  /** One run takes all the deliveries, and leaves a receipt and the SQL files of each day. */
  private static void catchUp(
      Bench bench, Installation installation, Path fleet, SortedMap<LocalDate, Delivery> days)
      throws IOException, InterruptedException {
    Path landing = bench.work().resolve("landing");
    for (var day : days.entrySet()) {
      Path folder = landing.resolve(FOLDER.format(day.getKey()));
      Path readings = Files.createDirectories(folder.resolve("readings"));
      Files.createLink(readings.resolve("readings.csv"), day.getValue().file());
      Files.createFile(folder.resolve("_SUCCESS"));
    }
    installation.run(
        "stage", "--groups", fleet.resolve("groups.csv"), "--users", fleet.resolve("users.csv"));
    bench.time(bench.meterflow("fs", "-put", "-d", "-t", 8, landing, "/" + installation.name()));
    Bench.remove(landing);
    Run run = installation.run("run", "--day", days.lastKey());
    System.out.printf(Locale.ROOT, "Taking %d deliveries: %s%n", days.size(), run);
  }
}
