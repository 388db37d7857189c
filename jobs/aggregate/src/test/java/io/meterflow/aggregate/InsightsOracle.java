package io.meterflow.aggregate;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Leaks, gaps, night flows and forecast errors done naively, sharing no code with the job. */
final class InsightsOracle {
  private static final long DAY = 86_400;

  final List<String> leaks = new ArrayList<>();
  final List<String> gaps = new ArrayList<>();

  InsightsOracle(
      List<Oracle.Reading> readings,
      List<Oracle.Members> groups,
      LocalDate from,
      LocalDate to,
      int leakHours) {
    Map<String, ZoneId> zones = new TreeMap<>();
    groups.forEach(
        group -> group.serials().forEach(serial -> zones.putIfAbsent(serial, group.zone())));
    Instant latest =
        readings.stream().map(Oracle.Reading::time).max(Instant::compareTo).orElseThrow();
    zones.forEach(
        (serial, zone) -> {
          Instant start = from.atStartOfDay(zone).toInstant();
          Instant end = to.plusDays(1).atStartOfDay(zone).withLaterOffsetAtOverlap().toInstant();
          List<Oracle.Reading> own =
              readings.stream()
                  .filter(
                      reading -> reading.serial().equals(serial) && reading.time().isBefore(end))
                  .sorted(Comparator.comparing(Oracle.Reading::time))
                  .toList();
          addLeaks(own, zone, start, leakHours);
          addGaps(serial, own, zone, start, Collections.min(List.of(latest, end)));
        });
  }

  private static long step(List<Oracle.Reading> own, int at) {
    return Duration.between(own.get(at - 1).time(), own.get(at).time()).toSeconds();
  }

  private static String time(Oracle.Reading reading, ZoneId zone) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(reading.time().atZone(zone));
  }

  /** In doubles, since those decide which way an exact half of the last place goes. */
  private static String quotient(BigDecimal dividend, BigDecimal divisor) {
    double quotient = dividend.doubleValue() / divisor.doubleValue();
    return Oracle.plain(new BigDecimal(quotient).setScale(6, RoundingMode.HALF_UP));
  }

  private void addLeaks(List<Oracle.Reading> own, ZoneId zone, Instant start, int leakHours) {
    List<Integer> run = new ArrayList<>();
    for (int at = 1; at <= own.size(); at++) {
      if (at < own.size() && own.get(at).difference().signum() > 0 && step(own, at) <= 7200) {
        run.add(at);
        continue;
      }
      long seconds = run.stream().mapToLong(each -> step(own, each)).sum();
      if (seconds >= leakHours * 3600L && !own.get(at - 1).time().isBefore(start)) {
        leaks.add(
            String.join(
                ",",
                own.get(0).serial(),
                time(own.get(run.get(0) - 1), zone),
                time(own.get(at - 1), zone),
                Long.toString(Math.round(seconds / 3600.0)),
                run.stream()
                    .map(
                        each ->
                            quotient(
                                own.get(each).difference().multiply(BigDecimal.valueOf(3600)),
                                BigDecimal.valueOf(step(own, each))))
                    .min(Comparator.comparing(BigDecimal::new))
                    .orElseThrow(),
                Oracle.plain(
                    run.stream()
                        .map(each -> own.get(each).difference())
                        .reduce(BigDecimal.ZERO, BigDecimal::add))));
      }
      run.clear();
    }
  }

  private void addGaps(
      String serial, List<Oracle.Reading> own, ZoneId zone, Instant start, Instant now) {
    if (own.isEmpty()) {
      gaps.add(serial + ",,,");
    }
    for (int at = 1; at <= own.size(); at++) {
      List<Long> near =
          IntStream.rangeClosed(at - 7, at + 7)
              .filter(each -> each >= 1 && each < own.size())
              .mapToObj(each -> step(own, each))
              .sorted()
              .toList();
      long allowed = Math.max(DAY, near.isEmpty() ? 0 : 2 * near.get((near.size() - 1) / 2));
      String since = serial + "," + time(own.get(at - 1), zone) + ",";
      if (at == own.size()) {
        if (own.get(at - 1).time().plusSeconds(allowed).isBefore(now)) {
          gaps.add(since + ",");
        }
      } else if (step(own, at) > allowed && !own.get(at).time().isBefore(start)) {
        gaps.add(since + time(own.get(at), zone) + "," + Oracle.plain(own.get(at).difference()));
      }
    }
  }

  static List<String> nightFlows(List<String> aggregates) {
    Map<String, String[]> lowest = new LinkedHashMap<>();
    for (String line : aggregates) {
      String[] row = line.split(",");
      if (row[3].equals("HOUR") && row[4].matches(".*T0[234]:00")) {
        lowest.merge(
            row[1] + row[4].substring(0, 10),
            row,
            (one, other) ->
                new BigDecimal(other[5]).compareTo(new BigDecimal(one[5])) < 0 ? other : one);
      }
    }
    return lowest.values().stream()
        .map(row -> String.join(",", row[0], row[1], row[2], row[4].replace('T', ','), row[5]))
        .toList();
  }

  /** Aggregates each of the three values of every compared meter-hour as if it were a reading. */
  static List<String> errors(
      List<Oracle.Reading> readings,
      List<Oracle.Reading> forecasts,
      Oracle.Members group,
      LocalDate from,
      LocalDate to) {
    Function<Oracle.Reading, List<Object>> hour =
        reading ->
            List.of(
                reading.serial(),
                LocalDateTime.ofInstant(reading.time(), group.zone())
                    .truncatedTo(ChronoUnit.HOURS));
    BinaryOperator<Oracle.Reading> plus =
        (one, other) ->
            new Oracle.Reading(one.serial(), one.time(), one.difference().add(other.difference()));
    Map<List<Object>, Oracle.Reading> actual =
        readings.stream().collect(Collectors.toMap(hour, reading -> reading, plus));
    Map<List<Object>, Oracle.Reading> forecast =
        forecasts.stream().collect(Collectors.toMap(hour, reading -> reading, plus));
    actual.keySet().retainAll(forecast.keySet());
    Function<BinaryOperator<BigDecimal>, List<String[]>> sums =
        value ->
            new Oracle(
                    actual.values().stream()
                        .map(
                            read ->
                                new Oracle.Reading(
                                    read.serial(),
                                    read.time(),
                                    value.apply(
                                        read.difference(),
                                        forecast.get(hour.apply(read)).difference())))
                        .toList(),
                    List.of(group),
                    from,
                    to,
                    0)
                .aggregates.stream().map(line -> line.split(",")).toList();
    List<String[]> used = sums.apply((read, planned) -> read);
    List<String[]> expected = sums.apply((read, planned) -> planned);
    List<String[]> missed = sums.apply((read, planned) -> planned.subtract(read).abs());
    Map<LocalDateTime, BigDecimal> biases = new HashMap<>();
    actual.values().removeIf(read -> !group.serials().contains(read.serial()));
    actual.forEach(
        (key, read) ->
            biases.merge(
                (LocalDateTime) key.get(1),
                forecast.get(key).difference().subtract(read.difference()),
                BigDecimal::add));
    return IntStream.range(0, used.size())
        .mapToObj(
            at -> {
              BigDecimal total = new BigDecimal(used.get(at)[5]);
              LocalDateTime start = LocalDateTime.parse(used.get(at)[4]);
              LocalDateTime end = start.plus(1, ChronoUnit.valueOf(used.get(at)[3] + "S"));
              List<LocalDateTime> hours =
                  biases.keySet().stream()
                      .filter(own -> !own.isBefore(start) && own.isBefore(end))
                      .toList();
              boolean atHand =
                  hours.stream()
                      .map(LocalDateTime::toLocalDate)
                      .allMatch(day -> !day.isBefore(from) && !day.isAfter(to));
              BigDecimal ofSums =
                  hours.stream()
                      .map(own -> biases.get(own).abs())
                      .reduce(BigDecimal.ZERO, BigDecimal::add);
              return String.join(
                  ",",
                  String.join(",", Arrays.copyOf(used.get(at), 6)),
                  expected.get(at)[5],
                  Oracle.plain(new BigDecimal(expected.get(at)[5]).subtract(total)),
                  missed.get(at)[5],
                  total.signum() == 0 ? "" : quotient(new BigDecimal(missed.get(at)[5]), total),
                  total.signum() == 0 || !atHand ? "" : quotient(ofSums, total));
            })
        .toList();
  }
}
