package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * After any sequence of ingests, direct writes, membership changes and runs, the rows that a run
 * covers equal the file job's over all that was ever delivered.
 */
class IncrementalPropertyIT extends WithTables {
  private static final List<String> ZONES =
      List.of("Europe/Madrid", "Asia/Kathmandu", "America/Sao_Paulo");
  private static final List<String> METERS = List.of("R0", "R1", "R2", "P0", "P1", "anchor");
  private static final int SLOTS = 60;
  private static final int SLOT_SECONDS = 5 * 3600 + 60;

  /**
   * The latest line for each meter and time. R meters are ingested with registers; the platform
   * writes P meters.
   */
  private final Map<String, String> delivered = new TreeMap<>();

  private Random random;
  private long start;
  private boolean membersChanged;

  @Test
  void coveredRowsEqualARebuildOverAClockChange() throws IOException {
    coveredRowsEqualARebuild(3, LocalDate.of(2017, 10, 25));
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"1,2016-12-26", "2,2017-10-10"})
  void coveredRowsEqualARebuild(long seed, LocalDate firstDay) throws IOException {
    random = new Random(seed);
    start = firstDay.atStartOfDay(ZoneOffset.UTC).toEpochSecond();
    // A meter that is always there, so that no day looks purged.
    ingest("anchor", IntStream.range(-5, SLOTS + 5));
    changeGroups();
    int top = 2;
    for (int round = 0; round < 8; round++) {
      for (int step = random.nextInt(1, 4); step > 0; step--) {
        switch (random.nextInt(8)) {
          case 0 -> changeGroups();
          case 1 -> top = random.nextInt(1, 4);
          case 2, 3, 4 -> writeDirectly();
          default ->
              ingest(
                  "R" + random.nextInt(3), random.ints(random.nextInt(1, 25), 0, SLOTS).distinct());
        }
      }
      LocalDate from = firstDay.plusDays(random.nextInt(12));
      List<Object> days =
          random.nextBoolean()
              ? List.of("--from", from, "--to", from.plusDays(random.nextInt(3)))
              : List.of();
      tables.aggregate(
          Stream.concat(
                  days.isEmpty() || !membersChanged
                      ? days.stream()
                      : Stream.of("--from", "2016-01-01", "--restate"),
                  Stream.of(
                      "--top",
                      top,
                      "meterflow.changes.overlap-s=0",
                      "meterflow.hbase.bulk=" + (round % 4 == 3 ? "always" : "never")))
              .toArray());
      membersChanged = false;
      assertEqualsFileJob(
          days.isEmpty() ? List.of("--from", "2016-01-01", "--to", "2018-12-31") : days, top);
    }
  }

  private void ingest(String serial, IntStream slots) throws IOException {
    List<String> lines = new ArrayList<>();
    for (int slot : slots.toArray()) {
      boolean fault = !serial.equals("anchor") && random.nextInt(12) == 0;
      String key = serial + ";" + (start + (long) slot * SLOT_SECONDS);
      lines.add(
          key
              + ";"
              + (fault ? random.nextInt(2) * 9000 : 1000 + slot * 4 + random.nextInt(16) / 4.0));
      delivered.put(key, lines.get(lines.size() - 1) + ";");
    }
    String bulk = "meterflow.hbase.bulk=" + (lines.size() % 3 == 0 ? "always" : "never");
    tables.run("ingest", "--readings", tables.file("register", lines), bulk).succeeded();
  }

  private void writeDirectly() throws IOException {
    for (int slot : random.ints(15, 0, SLOTS).distinct().toArray()) {
      String serial = "P" + random.nextInt(2);
      long second = start + (long) slot * SLOT_SECONDS;
      String key = serial + ";" + second;
      if (delivered.remove(key) != null && random.nextBoolean()) {
        tables.delete(serial, second);
      } else {
        float difference = random.nextInt(8) / 4f;
        tables.put(0, serial, second, difference);
        delivered.put(key, key + ";;" + difference);
      }
    }
  }

  private void changeGroups() throws IOException {
    membersChanged = true;
    tables.groups(
        IntStream.range(0, 3)
            .boxed()
            .flatMap(
                group -> {
                  String zone =
                      ZONES.get(random.nextInt(4) == 0 ? random.nextInt(ZONES.size()) : group);
                  return Stream.concat(
                          METERS.stream().filter(serial -> random.nextBoolean()),
                          Stream.of("silent"))
                      .map(serial -> "SET;g" + group + ";;" + serial + ";" + zone);
                })
            .toArray(String[]::new));
  }

  private void assertEqualsFileJob(List<Object> days, int top) throws IOException {
    Path groups = folder.resolve("groups.csv");
    Path all = tables.file("register;difference", List.copyOf(delivered.values()));
    tables
        .run(
            "aggregate",
            Stream.concat(
                    days.stream(),
                    Stream.of(
                        "--readings",
                        all,
                        "--groups",
                        groups,
                        "--top",
                        top,
                        "--out",
                        folder.resolve("files")))
                .toArray())
        .succeeded();
    tables
        .run(
            "export",
            Stream.concat(
                    days.stream(),
                    Stream.of(
                        "--tables",
                        "readings",
                        "--groups",
                        groups,
                        "--out",
                        folder.resolve("tables")))
                .toArray())
        .succeeded();
    for (String file : List.of("aggregates.csv", "rankings.csv", "night-flow.csv", "gaps.csv")) {
      assertThat(folder.resolve("tables").resolve(file))
          .hasSameTextualContentAs(folder.resolve("files").resolve(file));
    }
  }
}
