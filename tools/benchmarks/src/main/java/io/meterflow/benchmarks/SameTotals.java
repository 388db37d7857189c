package io.meterflow.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares Meterflow's files with the peer's. The peer sums floats, so numbers need only be close;
 * and it breaks ties its own way, so rankings are compared by their totals.
 */
final class SameTotals {
  private static final List<String> GRANULARITIES = List.of("HOUR", "DAY", "WEEK", "MONTH", "YEAR");
  private static final int RANKED_TOTAL = 10;
  private static final double TOLERANCE = 1e-5;

  private SameTotals() {}

  /** Returns the number of rows, or throws at the first difference. */
  static int check(Path ours, Path peers) throws IOException {
    Map<String, double[]> expected = new HashMap<>();
    try (Stream<String> lines = Files.lines(peers)) {
      lines
          .map(line -> line.split("\t"))
          .forEach(row -> expected.put(row[0] + " " + row[1] + " " + row[2], peerNumbers(row)));
    }
    int rows = expected.size();
    try (BufferedReader aggregates = Files.newBufferedReader(ours.resolve("aggregates.csv"));
        BufferedReader rankings = Files.newBufferedReader(ours.resolve("rankings.csv"))) {
      Iterator<String> ranks = rankings.lines().skip(1).iterator();
      aggregates.lines().skip(1).forEach(line -> compare(line, ranks, expected));
      if (!expected.isEmpty() || ranks.hasNext()) {
        throw new IllegalStateException(
            "Meterflow lacks "
                + expected.size()
                + " of the peer's rows, or has ranks that the peer lacks");
      }
    }
    return rows;
  }

  private static void compare(String line, Iterator<String> ranks, Map<String, double[]> expected) {
    String[] row = line.split(",");
    String key =
        md5(row[1] + row[2])
            + " "
            + (GRANULARITIES.indexOf(row[3]) + 1)
            + " "
            + row[4].substring(0, 13).replaceAll("\\D", "");
    double[] numbers = expected.remove(key);
    if (numbers == null) {
      throw new IllegalStateException("The peer has no row for " + line);
    }
    for (int at = 0; at < numbers.length; at++) {
      String source = at < 5 ? line : ranks.next();
      double ours = Double.parseDouble(at < 5 ? row[5 + at] : source.split(",")[RANKED_TOTAL]);
      boolean isCount = at == 3;
      if (Math.abs(ours - numbers[at]) > (isCount ? 0 : TOLERANCE * Math.max(1, Math.abs(ours)))) {
        throw new IllegalStateException(
            "The peer has " + numbers[at] + " where Meterflow has " + ours + ", in " + source);
      }
    }
  }

  /** Sum, min, max, count and average, then the top and the bottom totals from the most extreme. */
  private static double[] peerNumbers(String[] row) {
    List<String> top = new ArrayList<>(totals(row[8]));
    Collections.reverse(top);
    return Stream.of(List.of(row).subList(3, 8), top, totals(row[9]))
        .flatMap(List::stream)
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  private static List<String> totals(String ranking) {
    String[] tokens = ranking.split(";");
    return IntStream.range(0, tokens.length / 4).mapToObj(rank -> tokens[4 * rank + 3]).toList();
  }

  private static String md5(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
