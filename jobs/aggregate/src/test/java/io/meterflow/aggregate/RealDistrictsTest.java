package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.meterflow.meters.NightFlow;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.meters.balance.Balance;
import io.meterflow.meters.balance.NightAlarm;
import io.meterflow.results.ResultSettings;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

/** The balance and the night alarm on published readings. */
class RealDistrictsTest extends WithFiles {
  private static final ZoneId ROME = ZoneId.of("Europe/Rome");
  private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");
  private static final String HEADER = "type;group;area;serial;zone;role";

  static Path fleet(String name) {
    Path file = Run.CHECKOUT.resolveSibling("shared/data/fleets").resolve(name);
    assumeTrue(Files.exists(file), "The real fleets are not beside the checkout");
    return file;
  }

  /** A step of a tenth of the mean flow is added from every third night on, in turn. */
  @Test
  void theNightAlarmFindsMostStepsAndSeldomCriesWolf() throws IOException {
    Path groups =
        write(
            "groups.csv",
            Stream.concat(
                    Stream.of(HEADER),
                    IntStream.rangeClosed(1, 10)
                        .mapToObj(n -> "AREA;D%d;;DMA%<d;%s;inflow".formatted(n, ROME)))
                .toArray(String[]::new));
    Run run =
        Run.of(
            folder.resolve("out"),
            "--readings",
            fleet("italian-districts.csv.gz"),
            "--groups",
            groups);
    Map<String, Double> meanFlows =
        run.records("balance.csv").stream()
            .filter(row -> row.getField("granularity").equals("HOUR"))
            .collect(
                Collectors.groupingBy(
                    row -> row.getField("group_key"),
                    Collectors.averagingDouble(row -> Double.parseDouble(row.getField("inflow")))));
    List<NamedCsvRecord> allNights = run.records("night-flow.csv");
    long alerts =
        run.records("alerts.csv").stream()
            .filter(row -> row.getField("kind").equals("district"))
            .count();
    int found = 0;
    int steps = 0;
    for (Map.Entry<String, Double> district : meanFlows.entrySet()) {
      List<NamedCsvRecord> nights =
          allNights.stream()
              .filter(row -> row.getField("group_key").equals(district.getKey()))
              .toList();
      for (int first = 56; first + 7 <= nights.size(); first += 3, steps++) {
        found += isFound(nights.subList(first - 56, first + 7), district.getValue() / 10) ? 1 : 0;
      }
    }
    double yearly = alerts * 365.0 / allNights.size();
    System.out.printf(
        Locale.ROOT,
        "Night alarm: %.1f%% of %d steps, %.2f alerts a year%n",
        100.0 * found / steps,
        steps,
        yearly);
    assertThat(found).isGreaterThan(steps * 7 / 10);
    assertThat(yearly).isLessThan(2.5);
  }

  /** Whether a step in the last seven nights leaves an alert open. */
  private static boolean isFound(List<NamedCsvRecord> nights, double step) {
    NightAlarm alarm = new NightAlarm(ResultSettings.from(Settings.DEFAULTS).alerts());
    int day = 0;
    for (int at = 0; at < nights.size(); at++) {
      day = (int) LocalDate.parse(nights.get(at).getField("day")).toEpochDay();
      double inflow =
          Double.parseDouble(nights.get(at).getField("inflow"))
              + (at >= nights.size() - 7 ? step : 0);
      alarm.add(
          new NightFlow(
              24 * day + NightFlow.FROM, 0, 0, Optional.of(new Balance(inflow, 0, 0, 0, true))));
    }
    return alarm.alerts(day, ROME).stream().anyMatch(Alert::isOpen);
  }

  /**
   * The inflow is what the homes used, by the run with all readings, and 3 L an hour for each. Then
   * a tenth of the meters lose their last one to four weeks.
   */
  @Test
  void alicantesMonthlyLossIsTrueAlthoughMetersFallSilent() throws IOException {
    List<String> readings;
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(fleet("alicante.zip")))) {
      zip.getNextEntry();
      readings = new String(zip.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    List<String> serials =
        readings.stream()
            .skip(1)
            .map(line -> line.substring(0, line.indexOf(';')))
            .distinct()
            .sorted()
            .toList();
    List<String> groups = new ArrayList<>(List.of(HEADER));
    serials.forEach(
        serial ->
            groups.add("AREA;a%d;;%s;%s;".formatted(serials.indexOf(serial) % 2, serial, MADRID)));
    Run whole =
        Run.of(
            folder.resolve("whole"),
            "--readings",
            fleet("alicante.zip"),
            "--groups",
            write("groups.csv", groups.toArray(String[]::new)));
    double loss = 3.0 * serials.size() / 2;
    List<String> inflow = new ArrayList<>(List.of("serial;start;end;consumption"));
    for (NamedCsvRecord row : whole.records("aggregates.csv")) {
      if (row.getField("granularity").equals("DAY")) {
        ZonedDateTime start = LocalDateTime.parse(row.getField("bucket")).atZone(MADRID);
        double used =
            Double.parseDouble(row.getField("sum")) + Double.parseDouble(row.getField("missing"));
        inflow.add(
            String.format(
                Locale.ROOT,
                "in-%s;%s;%s;%.2f",
                row.getField("group_key"),
                start.toInstant(),
                start.plusDays(1).toInstant(),
                used + 24 * loss));
      }
    }
    IntStream.range(0, 2)
        .forEach(area -> groups.add("AREA;a%d;;in-a%<d;%s;inflow".formatted(area, MADRID)));
    Map<String, Integer> lastDays = new HashMap<>();
    IntStream.range(0, serials.size() / 10)
        .forEach(at -> lastDays.put(serials.get(at * 11), at % 4 * 7));
    Path silenced =
        Files.write(
            folder.resolve("silenced.csv"),
            readings.stream().filter(line -> !isLost(line.split(";"), lastDays)).toList());
    Run run =
        Run.of(
            folder.resolve("out"),
            "--readings",
            silenced,
            Files.write(folder.resolve("inflow.csv"), inflow),
            "--groups",
            write("groups.csv", groups.toArray(String[]::new)));
    DoubleSummaryStatistics errors =
        run.records("balance.csv").stream()
            .filter(
                row ->
                    row.getField("granularity").equals("MONTH")
                        && row.getField("bucket").matches("2016-(0[3-9]|1).*|2017-0[12].*"))
            .mapToDouble(
                row ->
                    Math.abs(
                            Double.parseDouble(row.getField("loss"))
                                - 24
                                    * loss
                                    * LocalDateTime.parse(row.getField("bucket"))
                                        .toLocalDate()
                                        .lengthOfMonth())
                        / Double.parseDouble(row.getField("consumption")))
            .summaryStatistics();
    System.out.println("Error of the monthly loss, as a share of consumption: " + errors);
    assertThat(errors.getCount()).isEqualTo(24);
    assertThat(errors.getMax()).isLessThan(0.03);
  }

  private static boolean isLost(String[] fields, Map<String, Integer> lastDays) {
    return lastDays.containsKey(fields[0])
        && fields[1].startsWith("/02/2017", 2)
        && Integer.parseInt(fields[1].substring(0, 2)) > lastDays.get(fields[0]);
  }
}
