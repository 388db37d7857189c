package io.meterflow.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * Some of a sample fleet's readings as a file, with their number and the sum of their differences.
 */
record Delivery(Path file, long readings, double sum) {
  static final ZoneId ZONE = ZoneId.of("Europe/Madrid");

  /** The readings from one day up to another. */
  static Delivery cut(Path fleet, LocalDate first, LocalDate end) throws IOException {

    // A sample's times are in UTC and of one width, so they compare as text.
    String from = first.atStartOfDay(ZONE).toInstant().toString();
    String until = end.atStartOfDay(ZONE).toInstant().toString();
    Path part = Files.createTempFile(fleet, "delivery", ".csv");
    long readings = 0;
    double sum = 0;
    try (BufferedReader lines = Files.newBufferedReader(fleet.resolve("readings.csv"));
        Writer out = Files.newBufferedWriter(part)) {
      out.append(lines.readLine()).append('\n');
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int stamp = line.indexOf(';') + 1;
        String time = line.substring(stamp, line.indexOf(';', stamp));
        if (time.compareTo(from) >= 0 && time.compareTo(until) < 0) {
          out.append(line).append('\n');
          readings++;
          sum += Double.parseDouble(line.substring(line.lastIndexOf(';') + 1));
        }
      }
    }
    return new Delivery(part, readings, sum);
  }
}
