package io.meterflow.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The runs of two commands side by side, printed as they come. */
final class Rounds {
  private final String firstName;
  private final String secondName;
  private final List<Run> firsts = new ArrayList<>();
  private final List<Run> seconds = new ArrayList<>();

  Rounds(String firstName, String secondName) {
    this.firstName = firstName;
    this.secondName = secondName;
  }

  void add(Run first, Run second) {
    firsts.add(first);
    seconds.add(second);
    print("round " + firsts.size(), first, second);
  }

  /** Prints the medians, and returns the first's time over the second's. */
  double conclude() {
    Run first = Run.typical(firsts);
    Run second = Run.typical(seconds);
    print("median", first, second);
    return first.seconds() / second.seconds();
  }

  void concludeFaster(String agreement) {
    System.out.printf(
        Locale.ROOT, "%s %s is %.2f times as fast.%n", agreement, secondName, conclude());
  }

  private void print(String label, Run first, Run second) {
    System.out.printf("%-9s %s %s   %s %s%n", label, firstName, first, secondName, second);
  }
}
