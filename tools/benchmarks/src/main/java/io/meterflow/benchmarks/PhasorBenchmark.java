package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Phasor statistics: Meterflow beside a job that shuffles every sample. */
@Command(
    name = "phasor",
    mixinStandardHelpOptions = true,
    description =
        "Computes hourly statistics of openPDC archives with Meterflow and with a job that shuffles"
            + " every sample, and compares them.",
    footer = "%nExample:%n  tools/benchmarks/run phasor --size 500m --rounds 1")
final class PhasorBenchmark extends Benchmark {
  private static final int KEY_COLUMNS = 3;
  private static final double TOLERANCE = 2e-6;

  @Option(
      names = "--size",
      description =
          "Of the archives. The peer's shuffle needs up to four times as much disk. Default:"
              + " ${DEFAULT-VALUE}.")
  private String size = "2g";

  @Option(names = "--points", description = "Default: ${DEFAULT-VALUE}.")
  private int points = 120;

  PhasorBenchmark() {
    super(1);
  }

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path archives = bench.work().resolve("archives");
    Path ours = bench.work().resolve("stats");
    Path peers = bench.work().resolve("shuffled");
    bench.time(
        bench.meterflow(
            "phasor", "generate", "--size", size, "--points", points, "--out", archives));
    System.out.printf(
        "%s (%s, %d cores)%n", bench.lastLine(), size, Runtime.getRuntime().availableProcessors());
    Rounds times = new Rounds("Shuffle", "Meterflow");
    for (int round = 0; round < rounds(); round++) {
      Bench.remove(ours);
      Bench.remove(peers);
      times.add(
          bench.time(bench.hbaseClient(ShufflePeer.class, archives, peers)),
          bench.time(bench.meterflow("phasor", "stats", archives, "--out", ours)));
    }
    times.concludeFaster(
        String.format(Locale.ROOT, "The statistics agree on all %,d rows.", check(ours, peers)));
  }

  private static int check(Path ours, Path peers) throws IOException {
    List<String> expected = new ArrayList<>();
    try (Stream<Path> files = Files.list(peers)) {
      for (Path part :
          files.filter(file -> file.getFileName().toString().startsWith("part-")).toList()) {
        expected.addAll(Files.readAllLines(part));
      }
    }
    List<String> actual = new ArrayList<>(Files.readAllLines(ours.resolve("blocks.csv")));
    actual.remove(0);
    Collections.sort(expected);
    Collections.sort(actual);
    if (expected.size() != actual.size()) {
      throw new IOException(
          "Meterflow has " + actual.size() + " rows, and the peer " + expected.size());
    }
    for (int row = 0; row < actual.size(); row++) {
      if (!agree(actual.get(row).split(","), expected.get(row).split(","))) {
        throw new IOException(
            "Meterflow has " + actual.get(row) + ", and the peer " + expected.get(row));
      }
    }
    return actual.size();
  }

  private static boolean agree(String[] ours, String[] peers) {
    return ours.length == peers.length
        && Arrays.equals(ours, 0, KEY_COLUMNS, peers, 0, KEY_COLUMNS)
        && IntStream.range(KEY_COLUMNS, ours.length)
            .allMatch(
                at ->
                    Math.abs(Double.parseDouble(ours[at]) - Double.parseDouble(peers[at]))
                        <= TOLERANCE);
  }
}
