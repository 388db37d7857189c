package io.meterflow.benchmarks;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A comparison that has a working folder to itself. */
abstract class Benchmark implements Callable<Integer> {
  @CommandLine.ParentCommand private Benchmarks benchmarks;

  @Option(names = "--rounds", description = "Runs of each, in turn. Default: ${DEFAULT-VALUE}.")
  private int rounds;

  Benchmark() {
    this(3);
  }

  /** For one whose peer takes minutes. */
  Benchmark(int usualRounds) {
    rounds = usualRounds;
  }

  abstract void compare(Bench bench) throws IOException, InterruptedException;

  final int rounds() {
    return Math.max(1, rounds);
  }

  @Override
  public final Integer call() throws IOException, InterruptedException {
    runIn(benchmarks.open());
    return 0;
  }

  final void runIn(Bench bench) throws IOException, InterruptedException {
    try {
      compare(bench);
    } finally {
      Bench.remove(bench.work());
    }
  }
}
