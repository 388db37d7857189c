package io.meterflow.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** The README's first command, which has no peer. */
@Command(
    name = "example",
    mixinStandardHelpOptions = true,
    description = "Times the README's first command.",
    footer = "%nExample:%n  tools/benchmarks/run example --rounds 9")
final class ExampleBenchmark extends Benchmark {
  @Override
  void compare(Bench bench) throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (int round = 0; round < rounds(); round++) {
      runs.add(
          bench.time(
              bench.aggregate(bench.checkout().resolve("examples"), bench.work().resolve("out"))));
    }
    System.out.printf("median    Meterflow %s%n", Run.typical(runs));
  }
}
