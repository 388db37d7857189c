package io.meterflow.forecast.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.meters.pass.Rules;
import io.meterflow.meters.spreading.Holidays;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

/** Backtests on published readings. It prints the figures of docs/forecasts.md. */
class RealFleetsTest {
  private static final int DAYS = Forecaster.HISTORY_DAYS;
  private static final List<String> METHODS =
      List.of("Meterflow", "level and profile", "mean of four weeks", "last week again");

  /** The Battle's three indicators, as means over groups and weeks, and the bias. */
  private static final class Score {
    final DoubleSummaryStatistics firstDay = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics worstHour = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics laterDays = new DoubleSummaryStatistics();
    double forecast;
    double actual;

    void add(double[] predicted, double[] real) {
      BiFunction<Integer, Integer, DoubleStream> errors =
          (from, to) ->
              IntStream.range(from, to)
                  .mapToDouble(at -> Math.abs(predicted[at] - real[at]))
                  .filter(Double::isFinite);
      errors.apply(0, 24).average().ifPresent(firstDay);
      errors.apply(0, 24).max().ifPresent(worstHour);
      errors.apply(24, 168).average().ifPresent(laterDays);
      forecast += DoubleStream.of(predicted).sum();
      actual += DoubleStream.of(real).filter(Double::isFinite).sum();
    }

    List<Double> indicators() {
      return List.of(firstDay.getAverage(), worstHour.getAverage(), laterDays.getAverage());
    }

    double bias() {
      return forecast / actual - 1;
    }
  }

  private final List<Score> scores = METHODS.stream().map(any -> new Score()).toList();
  private final IntSummaryStatistics inBand = new IntSummaryStatistics();
  private Holidays holidays = Holidays.none();

  private static List<String[]> read(String name, String separator) throws IOException {
    Path file =
        Path.of(System.getProperty("meterflow.checkout"))
            .resolveSibling("shared/data/fleets")
            .resolve(name);
    assumeTrue(Files.exists(file), "The real fleets are not beside the checkout");
    try (InputStream stored = Files.newInputStream(file);
        InputStream in =
            name.endsWith(".gz")
                ? new GZIPInputStream(stored)
                : name.endsWith(".zip") ? new ZipInputStream(stored) : stored) {
      if (in instanceof ZipInputStream zip) {
        zip.getNextEntry();
      }
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .skip(1)
          .map(line -> line.split(separator))
          .toList();
    }
  }

  private static int day(String text) {
    return (int) LocalDate.parse(text).toEpochDay();
  }

  private static MeterPass within(Series meter, ZoneClock clock, int from, int to) {
    return new MeterPass(
        new MeterPass.Delivered("", List.of(meter), Span.ALWAYS)
            .within(new Span(clock.startOf(from), clock.startOf(to)))
            .channels(),
        Rules.DEFAULT);
  }

  /** Scores a group's week over the hours that each member measured. */
  private void tryWeek(Collection<Series> group, ZoneClock clock, int monday) {
    Forecaster forecaster = new Forecaster(DAYS, monday, 7, holidays);
    double[][] sums = new double[METHODS.size() + 1][168];
    double[] unmeasured = new double[168];
    Outlook outlook = new Outlook(7);
    BitSet compared = new BitSet();
    for (Series meter : group) {
      Hours history =
          HourlyUse.of(within(meter, clock, monday - DAYS - 7, monday), clock, monday - DAYS, DAYS);
      if (Obstacle.in(history).isEmpty()) {
        Hours real =
            HourlyUse.measured(within(meter, clock, monday - 14, monday + 14), clock, monday, 7);
        List<double[]> all =
            List.of(
                forecaster.forecast(history),
                Yardsticks.levelAndProfile(history, day -> holidays.weekday(monday - DAYS + day)),
                Yardsticks.meanOfWeeks(history, 4),
                Yardsticks.meanOfWeeks(history, 1),
                real.values);
        outlook.add(Outlook.of(history, all.get(0)), day -> true);
        for (int at = 0; at < 168; at++) {
          for (int method = 0; method < sums.length; method++) {
            sums[method][at] += all.get(method)[at] * real.known[at];
          }
          unmeasured[at] += all.get(0)[at] * (1 - real.known[at]);
          compared.set(at, compared.get(at) || real.known[at] > 0);
        }
      }
    }
    double[] real =
        IntStream.range(0, 168)
            .mapToDouble(at -> compared.get(at) ? sums[METHODS.size()][at] : Double.NaN)
            .toArray();
    IntStream.range(0, scores.size()).forEach(method -> scores.get(method).add(sums[method], real));
    Band band = new Band.Judge(monday, holidays).of(outlook.history()).orElseThrow();
    compared.stream()
        .forEach(
            at -> {
              double whole = real[at] + unmeasured[at];
              inBand.accept(
                  whole >= band.low(at, outlook.forecast(at))
                          && whole <= band.high(at, outlook.forecast(at))
                      ? 1
                      : 0);
            });
  }

  private void assertBest(String fleet) {
    System.out.printf(
        Locale.ROOT,
        "%s: the band holds %.1f%% of %,d hours%n",
        fleet,
        100 * inBand.getAverage(),
        inBand.getCount());
    for (int method = 0; method < scores.size(); method++) {
      List<Double> own = scores.get(method).indicators();
      System.out.printf(
          Locale.ROOT,
          "  %-20s %8.3f %8.3f %8.3f %+6.1f%%%n",
          METHODS.get(method),
          own.get(0),
          own.get(1),
          own.get(2),
          100 * scores.get(method).bias());
    }
    for (Score other : scores.subList(1, scores.size())) {
      IntStream.range(0, 3)
          .forEach(
              at ->
                  assertThat(scores.get(0).indicators().get(at))
                      .isLessThan(other.indicators().get(at)));
    }
  }

  /** In L/s. The forecaster's constants were fitted on the weeks before these. */
  @Test
  void theItalianDistrictsLastFortyMondays() throws IOException {
    read("italian-holidays.csv", ",").forEach(line -> holidays.days().add(day(line[0])));
    Map<String, Series> districts = new TreeMap<>();
    read("italian-districts.csv.gz", ",")
        .forEach(
            line ->
                districts
                    .computeIfAbsent(line[0], any -> new Series())
                    .add(
                        OffsetDateTime.parse(line[1]).toEpochSecond(),
                        Double.NaN,
                        Double.parseDouble(line[2]) / 3.6));
    ZoneClock clock = new ZoneClock(ZoneId.of("Europe/Rome"));
    for (int monday = day("2021-10-18"); monday <= day("2022-07-18"); monday += 7) {
      for (Series district : districts.values()) {
        tryWeek(List.of(district), clock, monday);
      }
    }
    assertBest("Italian districts");
    assertThat(inBand.getAverage()).isBetween(0.85, 0.95);
  }

  @Test
  void theSumOfAlicantesHomes() throws IOException {
    ZoneId zone = ZoneId.of("Europe/Madrid");
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm:ss", Locale.ROOT).withZone(zone);
    Map<String, SortedMap<Long, Double>> registers = new TreeMap<>();
    read("alicante.zip", ";")
        .forEach(
            line ->
                registers
                    .computeIfAbsent(line[0], any -> new TreeMap<>())
                    .putIfAbsent(
                        format.parse(line[1], Instant::from).getEpochSecond(),
                        Double.valueOf(line[2])));
    List<Series> homes = new ArrayList<>();
    for (SortedMap<Long, Double> own : registers.values()) {
      Series home = new Series();
      own.forEach((time, register) -> home.add(time, register, Double.NaN));
      homes.add(home);
    }
    for (int monday = day("2016-03-28"); monday <= day("2017-02-20"); monday += 7) {
      tryWeek(homes, new ZoneClock(zone), monday);
    }
    assertBest("Alicante");
    assertThat(scores.get(0).bias()).isBetween(-0.03, 0.03);
    assertThat(inBand.getAverage()).isBetween(0.85, 0.95);
  }

  @Test
  void theSumOfTheSwissHomes() throws IOException {
    ZoneClock clock = new ZoneClock(ZoneId.of("Europe/Zurich"));
    Map<String, Series> homes = new TreeMap<>();
    for (String[] line : read("swiss-homes.csv.gz", ",")) {
      for (int quarter = 0; quarter < 96; quarter++) {
        homes
            .computeIfAbsent(line[0], any -> new Series())
            .add(
                clock.startOf(day(line[1])) + 900L * quarter,
                Double.NaN,
                Double.parseDouble(line[2 + quarter]));
      }
    }
    for (int monday = day("2018-11-12"); monday <= day("2018-12-10"); monday += 7) {
      tryWeek(homes.values(), clock, monday);
    }
    assertBest("Swiss homes");
  }
}
