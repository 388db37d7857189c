package io.meterflow.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Some of a sample fleet's readings as a file, with their number and the sum of their differences.
 */
record Delivery(Path file, long readings, double sum) {
  static final ZoneId ZONE = ZoneId.of("Europe/Madrid");

  /** The readings from one day up to another. */
  static Delivery cut(Path fleet, LocalDate first, LocalDate end) throws IOException {
    return cut(fleet, serial -> first, serial -> end);
  }

  /** The same with days that depend on the meter. */
  static Delivery cut(
      Path fleet, Function<String, LocalDate> first, Function<String, LocalDate> end)
      throws IOException {
    // A sample's times are in UTC and of one width, so they compare as text.
    Map<LocalDate, String> starts = new HashMap<>();
    Function<LocalDate, String> start =
        day -> starts.computeIfAbsent(day, any -> day.atStartOfDay(ZONE).toInstant().toString());
    Path part = Files.createTempFile(fleet, "delivery", ".csv");
    long readings = 0;
    double sum = 0;
    try (BufferedReader lines = Files.newBufferedReader(fleet.resolve("readings.csv"));
        Writer out = Files.newBufferedWriter(part)) {
      out.append(lines.readLine()).append('\n');
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] fields = line.split(";");
        if (fields[1].compareTo(start.apply(first.apply(fields[0]))) >= 0
            && fields[1].compareTo(start.apply(end.apply(fields[0]))) < 0) {
          out.append(line).append('\n');
          readings++;
          sum += Double.parseDouble(fields[3]);
        }
      }
    }
    return new Delivery(part, readings, sum);
  }
}
