package io.meterflow.meters.pass;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.meterflow.meters.Measure;
import io.meterflow.meters.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Faults put into real homes' registers. It is skipped where those are not beside the checkout. */
class RealFortnightsTest {
  private static final int FAULTS_OF_A_KIND = 900;
  private static final int BURST = 2000;

  private static final List<Series> HOMES = new ArrayList<>();
  private static final List<Series> FORTNIGHTS = new ArrayList<>();

  enum Fault {
    ZERO,
    LOST_DIGIT,
    EXTRA_DIGIT,
    OTHER_METER,
    SWAP_TO_NEW,
    SWAP_TO_USED,
    BURST
  }

  @BeforeAll
  static void read() throws IOException {
    Path zip =
        Path.of(System.getProperty("meterflow.checkout"))
            .resolveSibling("shared/data/fleets/alicante.zip");
    assumeTrue(Files.exists(zip), "The real fleets are not beside the checkout");
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm:ss", Locale.ROOT).withZone(Meter.MADRID);
    Map<String, SortedMap<Long, String[]>> lines = new TreeMap<>();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
      in.getNextEntry();
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .skip(1)
          .map(line -> line.split(";"))
          .forEach(
              line ->
                  lines
                      .computeIfAbsent(line[0], serial -> new TreeMap<>())
                      .putIfAbsent(format.parse(line[1], Instant::from).getEpochSecond(), line));
    }
    for (SortedMap<Long, String[]> meter : lines.values()) {
      Series home = new Series();
      meter.forEach(
          (time, line) -> home.add(time, Double.parseDouble(line[2]), Double.parseDouble(line[3])));
      HOMES.add(home);
      for (long start = home.time(0); start < home.time(home.size() - 1); start += 14 * Meter.DAY) {
        Series fortnight =
            home.select(home.indexFrom(start), home.indexFrom(start + 14 * Meter.DAY), any -> true);
        if (fortnight.size() > 20
            && IntStream.range(1, fortnight.size())
                .allMatch(at -> fortnight.register(at) >= fortnight.register(at - 1))) {
          FORTNIGHTS.add(fortnight);
        }
      }
    }
  }

  @Test
  void theUntouchedFleetKeepsItsTotal() {
    assertThat(
            HOMES.stream()
                .mapToDouble(home -> Meter.sum(Meter.totals(home).days(), Measure.TOTAL))
                .sum())
        .isCloseTo(7_732_971, withinPercentage(0.05));
  }

  @Test
  void atLeast99PercentOfTheTotalsAreRight() {
    Random random = new Random(17);
    Map<Fault, Long> wrong = new EnumMap<>(Fault.class);
    for (Fault fault : Fault.values()) {
      wrong.put(
          fault,
          IntStream.range(0, FAULTS_OF_A_KIND)
              .filter(trial -> !isRight(fault, trial % 3, random))
              .count());
    }
    System.out.println("Wrong totals of " + FAULTS_OF_A_KIND + " for each fault: " + wrong);
    assertThat(wrong.values().stream().mapToLong(Long::longValue).sum())
        .as("%s", wrong)
        .isLessThan(FAULTS_OF_A_KIND * wrong.size() / 100);
  }

  /** The fault is at the start, in the middle or at the end. */
  private static boolean isRight(Fault fault, int where, Random random) {
    Series real = FORTNIGHTS.get(random.nextInt(FORTNIGHTS.size()));
    double other = FORTNIGHTS.get(random.nextInt(FORTNIGHTS.size())).register(0);
    double[] registers = IntStream.range(0, real.size()).mapToDouble(real::register).toArray();
    int last = registers.length - 1;
    // A swap or a burst needs a reading before it, and only later ones can bear a swap out.
    int first = fault.compareTo(Fault.SWAP_TO_NEW) < 0 ? 0 : 2;
    int at =
        where == 0
            ? first
            : where == 1 ? random.nextInt(3, last - 3) : fault == Fault.BURST ? last : last - first;
    double total =
        registers[at == last && first == 0 ? last - 1 : last] - registers[at == 0 ? 1 : 0];
    String digits = Long.toString((long) registers[at]);
    int digit = random.nextInt(digits.length());
    switch (fault) {
      case ZERO -> registers[at] = 0;
      case LOST_DIGIT ->
          registers[at] = Long.parseLong(digits.substring(0, digit) + digits.substring(digit + 1));
      case EXTRA_DIGIT ->
          registers[at] =
              Long.parseLong(
                  digits.substring(0, digit) + random.nextInt(1, 10) + digits.substring(digit));
      case OTHER_METER -> registers[at] = other;
      case SWAP_TO_NEW -> shift(registers, at, -registers[at - 1]);
      case SWAP_TO_USED -> {
        total -= registers[at] - registers[at - 1];
        shift(registers, at, other - registers[at]);
      }
      case BURST -> {
        for (int hour = at, end = Math.min(last, at + random.nextInt(12)); hour <= end; hour++) {
          double lost =
              Math.rint(BURST * Math.min(12.0, (real.time(hour) - real.time(hour - 1)) / 3600.0));
          shift(registers, hour, lost);
          total += lost;
        }
      }
    }
    Series faulty = new Series();
    IntStream.rangeClosed(0, last)
        .forEach(index -> faulty.add(real.time(index), registers[index], Double.NaN));
    return Meter.total(Meter.validate(faulty)) == total;
  }

  private static void shift(double[] registers, int from, double amount) {
    IntStream.range(from, registers.length).forEach(index -> registers[index] += amount);
  }
}
