package io.meterflow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one process took. The peak is its resident memory, or 0 where the system does not tell. */
record Run(Duration wall, long peakBytes) {
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  /** Runs a command to its end, with its output in a file. */
  static Run of(ProcessBuilder command, Path log) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peak = 0;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakOf(process));
    }
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    if (process.exitValue() != 0) {
      throw new IOException(
          String.join(" ", command.command()) + " failed:\n" + Files.readString(log));
    }
    return new Run(wall, peak);
  }

  private static long peakOf(Process process) {
    try {
      Matcher peak =
          PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
      return peak.find() ? Long.parseLong(peak.group(1)) * 1024 : 0;
    } catch (IOException endedOrNotLinux) {
      return 0;
    }
  }

  /** The median time, with the highest peak. */
  static Run typical(List<Run> runs) {
    List<Duration> times = runs.stream().map(Run::wall).sorted().toList();
    return new Run(
        times.get(times.size() / 2), runs.stream().mapToLong(Run::peakBytes).max().orElseThrow());
  }

  double seconds() {
    return wall.toMillis() / 1000.0;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%6.2f s %6.2f GB", seconds(), peakBytes / 1e9);
  }

  /** This run and another after it. */
  Run then(Run next) {
    return new Run(wall.plus(next.wall), Math.max(peakBytes, next.peakBytes));
  }
}
