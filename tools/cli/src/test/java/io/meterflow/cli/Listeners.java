package io.meterflow.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;

/** The addresses on which processes listen, as the system reports them. */
final class Listeners {
  private Listeners() {}

  static int freePort() throws IOException {
    try (ServerSocket trial = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return trial.getLocalPort();
    }
  }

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
