package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;

class AggregationPropertyTest {
  /**
   * Offsets of 30 and 45 minutes, clock changes at midnight, of half an hour and of two, and a
   * skipped day.
   */
  private static final List<ZoneId> ZONES =
      Stream.of(
              "Europe/Madrid",
              "Asia/Kolkata",
              "Asia/Kathmandu",
              "Pacific/Chatham",
              "Australia/Lord_Howe",
              "America/Sao_Paulo",
              "America/Havana",
              "America/St_Johns",
              "Asia/Beirut",
              "Antarctica/Troll",
              "Pacific/Apia",
              "UTC")
          .map(ZoneId::of)
          .toList();

  @Property(seed = "5", tries = 60, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void agreesWithTheOracle(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> serials =
        IntStream.range(0, 1 + random.nextInt(40)).mapToObj(meter -> "M" + meter).toList();
    List<Oracle.Members> groups =
        IntStream.range(0, 1 + random.nextInt(5))
            .mapToObj(group -> group(random, "g" + group, serials))
            .toList();
    Instant centre = centre(random, groups.get(0).zone());
    List<Oracle.Reading> readings =
        serials.stream().flatMap(serial -> readings(random, serial, centre)).toList();
    boolean interval = random.nextBoolean();
    LocalDate from =
        interval
            ? LocalDate.ofInstant(centre, ZoneOffset.UTC).plusDays(random.nextInt(-3, 3))
            : LocalDate.of(1900, 1, 1);
    LocalDate to = interval ? from.plusDays(random.nextInt(3)) : LocalDate.of(2100, 1, 1);
    int k = 1 + random.nextInt(4);

    List<Oracle.Reading> forecasts =
        serials.stream()
            .filter(serial -> serial.equals("M0") || random.nextInt(4) > 0)
            .flatMap(serial -> readings(random, serial, centre))
            .toList();
    Path folder = Files.createTempDirectory("property");
    try {
      Path groupsFile =
          Files.write(
              folder.resolve("groups.csv"),
              shuffled(
                  random,
                  groups.stream()
                      .flatMap(
                          group ->
                              group.serials().stream()
                                  .map(
                                      serial ->
                                          "SET;"
                                              + group.key()
                                              + ";;"
                                              + serial
                                              + ";"
                                              + group.zone()))));
      long bytes = writeReadings(random, readings, Files.createDirectory(folder.resolve("in")));
      writeReadings(random, forecasts, Files.createDirectory(folder.resolve("forecasts")));
      Run run =
          Run.of(
              folder.resolve("out"),
              "--readings",
              folder.resolve("in"),
              "--forecasts",
              folder.resolve("forecasts"),
              "meterflow.leak.hours=2",
              Run.AT_READING,
              "--groups",
              groupsFile,
              "--top",
              k,
              interval ? List.of("--from", from, "--to", to) : List.of(),
              "mapreduce.input.fileinputformat.split.maxsize=" + (1 + bytes / random.nextInt(1, 7)),
              "mapreduce.job.reduces=" + random.nextInt(1, 5));
      Oracle oracle = new Oracle(readings, groups, from, to, k);
      assertThat(run.lines("aggregates.csv")).isEqualTo(oracle.aggregates);
      assertThat(run.lines("rankings.csv")).isEqualTo(oracle.rankings);
      assertThat(run.counts().get(1)).isEqualTo(readings.size());
      InsightsOracle insights = new InsightsOracle(readings, groups, from, to, 2);
      assertThat(run.lines("leaks.csv")).isEqualTo(insights.leaks);
      assertThat(run.lines("gaps.csv")).isEqualTo(insights.gaps);
      assertThat(run.lines("night-flow.csv"))
          .isEqualTo(InsightsOracle.nightFlows(oracle.aggregates));
      assertThat(run.lines("forecast-errors.csv"))
          .isEqualTo(
              groups.stream()
                  .flatMap(
                      group -> InsightsOracle.errors(readings, forecasts, group, from, to).stream())
                  .toList());
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static Oracle.Members group(Random random, String key, List<String> serials) {
    double share = random.nextDouble();
    Set<String> members =
        serials.stream()
            .filter(serial -> random.nextDouble() < share)
            .collect(Collectors.toCollection(TreeSet::new));
    members.add("silent");
    return new Oracle.Members(key, ZONES.get(random.nextInt(ZONES.size())), members);
  }

  /** A clock change of the zone, or a New Year. */
  private static Instant centre(Random random, ZoneId zone) {
    Instant newYear = LocalDate.of(random.nextInt(2008, 2019), 1, 1).atStartOfDay(zone).toInstant();
    ZoneOffsetTransition change =
        zone.getRules().nextTransition(newYear.plus(Duration.ofDays(random.nextInt(365))));
    return change == null || random.nextInt(4) == 0 ? newYear : change.getInstant();
  }

  /** Few distinct values, so that ties are common. */
  private static Stream<Oracle.Reading> readings(Random random, String serial, Instant centre) {
    int[] spreads = {3 * 3600, 3 * 86_400, 170 * 86_400};
    return Stream.generate(
            () -> {
              int spread = spreads[random.nextInt(spreads.length)];
              return centre.plusSeconds(
                  random.nextInt(-spread, spread) / 900 * 900L - random.nextInt(2));
            })
        .limit(1 + random.nextInt(60))
        .distinct()
        .map(
            time -> new Oracle.Reading(serial, time, BigDecimal.valueOf(random.nextInt(-1, 5), 1)));
  }

  /**
   * Deals the readings out to some files, in any order and some of them twice. Returns the bytes.
   */
  private static long writeReadings(Random random, List<Oracle.Reading> readings, Path folder)
      throws IOException {
    List<List<String>> files =
        Stream.<List<String>>generate(() -> new ArrayList<>(List.of("serial,timestamp,difference")))
            .limit(random.nextInt(1, 4))
            .toList();
    List<String> lines =
        shuffled(
            random,
            readings.stream()
                .flatMap(
                    reading ->
                        Collections.nCopies(
                            random.nextInt(20) == 0 ? 2 : 1,
                            reading.serial()
                                + ","
                                + reading.time().atOffset(ZoneOffset.ofHours(random.nextInt(-3, 4)))
                                + ","
                                + reading.difference())
                            .stream()));
    lines.forEach(line -> files.get(random.nextInt(files.size())).add(line));
    long bytes = 0;
    for (int file = 0; file < files.size(); file++) {
      bytes += Files.size(Files.write(folder.resolve(file + ".csv"), files.get(file)));
    }
    return bytes;
  }

  private static List<String> shuffled(Random random, Stream<String> lines) {
    List<String> list = new ArrayList<>(lines.toList());
    Collections.shuffle(list, random);
    return list;
  }
}
