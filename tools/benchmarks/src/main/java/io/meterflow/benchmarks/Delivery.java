package io.meterflow.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Some of a sample fleet's readings as a file, with their number and the sum of their differences.
 */
record Delivery(Path file, long readings, double sum) {
  static final ZoneId ZONE = ZoneId.of("Europe/Madrid");

  /** Several days in one file. */
  static Delivery join(Path fleet, Collection<Delivery> days) throws IOException {
    Path whole = Files.createTempFile(fleet, "delivery", ".csv");
    try (Writer out = Files.newBufferedWriter(whole)) {
      boolean headed = false;
      for (Delivery day : days) {
        try (BufferedReader lines = Files.newBufferedReader(day.file)) {
          if (headed) {
            lines.readLine();
          }
          headed = true;
          lines.transferTo(out);
        }
      }
    }
    return new Delivery(
        whole,
        days.stream().mapToLong(Delivery::readings).sum(),
        days.stream().mapToDouble(Delivery::sum).sum());
  }

  /** The readings of each day. A sample's are in time order. */
  static SortedMap<LocalDate, Delivery> daily(Path fleet) throws IOException {
    SortedMap<LocalDate, Delivery> days = new TreeMap<>();
    try (BufferedReader lines = Files.newBufferedReader(fleet.resolve("readings.csv"))) {
      String header = lines.readLine();
      for (String line = lines.readLine(); line != null; ) {
        LocalDate day = LocalDate.ofInstant(Instant.parse(timeOf(line)), ZONE);
        // A sample's times are in UTC and of one width, so they compare as text.
        String until = day.plusDays(1).atStartOfDay(ZONE).toInstant().toString();
        Path part = fleet.resolve(day + ".csv");
        long readings = 0;
        double sum = 0;
        try (Writer out = Files.newBufferedWriter(part, StandardOpenOption.CREATE_NEW)) {
          out.append(header).append('\n');
          for (; line != null && timeOf(line).compareTo(until) < 0; line = lines.readLine()) {
            out.append(line).append('\n');
            readings++;
            sum += Double.parseDouble(line.substring(line.lastIndexOf(';') + 1));
          }
        }
        days.put(day, new Delivery(part, readings, sum));
      }
    }
    return days;
  }

  private static String timeOf(String line) {
    int start = line.indexOf(';') + 1;
    return line.substring(start, line.indexOf(';', start));
  }
}
