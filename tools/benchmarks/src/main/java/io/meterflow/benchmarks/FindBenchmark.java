package io.meterflow.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The record finder beside Avro's generic reader. */
@Command(
    name = "find",
    mixinStandardHelpOptions = true,
    description =
        "Finds one workflow's job reports with Meterflow and with Avro's generic reader, and"
            + " compares the records.",
    footer = "%nExample:%n  tools/benchmarks/run find --megabytes 300 --codec deflate")
final class FindBenchmark extends Benchmark {
  private static final String TASK = "/workflow_123/DIGI";

  @Option(names = "--megabytes", description = "The files' size. Default: ${DEFAULT-VALUE}.")
  private int megabytes = 1000;

  @Option(
      names = "--years",
      description = "Search those files again as this many years. Default: ${DEFAULT-VALUE}.")
  private int years = 16;

  @Option(names = "--codec", description = "null, deflate or bzip2. Default: ${DEFAULT-VALUE}.")
  private String codec = "null";

  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    Path tree = bench.work().resolve("reports");
    System.out.printf(
        Locale.ROOT,
        "%,d records, %,d MB, codec %s, %d cores%n",
        JobReports.write(tree, megabytes * 1_000_000L, codec),
        megabytes,
        codec,
        Runtime.getRuntime().availableProcessors());
    race(bench, tree, "whole");
    race(bench, tree, "projected");
    repeatYear(tree);
    System.out.printf(
        Locale.ROOT, "The same files as %d years, %,d MB%n", years, years * megabytes);
    race(bench, tree, "whole");
  }

  private void race(Bench bench, Path tree, String decoding)
      throws IOException, InterruptedException {
    Path ours = bench.work().resolve("ours.json");
    Path peers = bench.work().resolve("peers.json");
    String spec = "{\"spec\": {\"task\": \"" + TASK + "\"}}";
    Rounds times = new Rounds("Avro, " + decoding, "Meterflow");
    for (int round = 0; round < rounds(); round++) {
      ProcessBuilder peer = bench.java(AvroPeer.class, tree, TASK, decoding, peers);
      peer.command().addAll(1, List.of("-Xmx1g", "-XX:+UseParallelGC"));
      times.add(
          bench.time(peer),
          bench.time(
              bench.meterflow("find", "--hdir", tree, "--spec", spec, "--records-output", ours)));
    }
    times.concludeFaster(
        String.format(Locale.ROOT, "All %,d records agree.", sameRecords(ours, peers)));
  }

  /** Hard links, so that both sides read from memory and the disk is not what is timed. */
  private void repeatYear(Path tree) throws IOException {
    Path first = tree.resolve(Integer.toString(JobReports.YEAR));
    try (Stream<Path> entries = Files.walk(first)) {
      for (Path file : entries.filter(Files::isRegularFile).toList()) {
        for (int later = 1; later < years; later++) {
          Path link =
              tree.resolve(Integer.toString(JobReports.YEAR + later))
                  .resolve(first.relativize(file));
          Files.createDirectories(link.getParent());
          Files.createLink(link, file);
        }
      }
    }
  }

  private static int sameRecords(Path ours, Path peers) throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode found = json.readTree(ours.toFile());
    JsonNode expected = json.readTree("[" + String.join(",", Files.readAllLines(peers)) + "]");
    if (found.isEmpty() || !found.equals(expected)) {
      throw new IOException(
          "Meterflow's %d records are not the peer's %d".formatted(found.size(), expected.size()));
    }
    return found.size();
  }
}
