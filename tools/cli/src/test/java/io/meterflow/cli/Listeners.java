package io.meterflow.cli;

import java.io.IOException;
import java.util.List;

/** The addresses on which processes listen, as the system reports them. */
final class Listeners {
  private Listeners() {}

  static List<String> of(Shell shell, List<ProcessHandle> processes)
      throws IOException, InterruptedException {
    return shell
        .run(List.of("ss", "--listening", "--tcp", "--udp", "--numeric", "--processes"))
        .succeeded()
        .lines()
        .filter(
            line ->
                processes.stream().anyMatch(process -> line.contains("pid=" + process.pid() + ",")))
        .map(line -> line.split("\\s+")[4])
        .toList();
  }
}
