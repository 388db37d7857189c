package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Dataset;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A day's export has the leaks, gaps, night flows and forecast errors that the file job finds. */
class InsightsIT {
  private static final LocalDate FIRST = LocalDate.parse("2023-12-20");
  private static final int HOURS = 24 * 16;
  private static final List<String> FILES =
      List.of("leaks.csv", "gaps.csv", "night-flow.csv", "forecast-errors.csv");

  @TempDir Path folder;
  private final Map<Dataset, List<Path>> delivered =
      Map.of(Dataset.READINGS, new ArrayList<>(), Dataset.FORECASTS, new ArrayList<>());
  private Path groups;
  private Path users;

  @BeforeAll
  static void startSandbox() throws Exception {
    TestSandbox.conf();
  }

  /** Quarters, which float32 holds exactly. NaN where the meter is silent. */
  private static double reading(String serial, int hour) {
    double usual = (hour * 7 + serial.length()) % 5 / 4.0;
    return switch (serial) {
      case "leaky" -> hour >= 30 ? usual + 1 : usual;
      case "gappy" -> hour > 100 && hour < 345 ? Double.NaN : hour == 345 ? 99 : usual;
      case "dead" -> hour > 50 ? Double.NaN : usual;
      case "slow" -> hour % 72 == 0 ? 20 : Double.NaN;
      default -> usual;
    };
  }

  private Shell.Exit run(String command, Dataset dataset, Object... words) {
    String stem = "insights-" + (dataset == Dataset.READINGS ? "measurements" : "forecast");
    Shell.Exit exit =
        Shell.inThisProcess(
            Stream.concat(
                    Stream.of(
                        command,
                        "daiad.hbase.table.input=" + stem + "-by-time",
                        "daiad.hbase.table.output=" + stem + "-aggregate",
                        "meterflow.table.create=true",
                        "input.max-rejected-share=0.1",
                        "meterflow.changes.overlap-s=0"),
                    Stream.of(words))
                .toArray());
    exit.succeeded();
    return exit;
  }

  private void deliver(Dataset dataset, IntStream hours, String... moreLines) throws IOException {
    List<String> lines = new ArrayList<>(List.of("serial;time;difference"));
    hours.forEach(
        hour -> {
          for (String serial : List.of("leaky", "gappy", "dead", "slow", "usual")) {
            double value = dataset == Dataset.READINGS ? reading(serial, hour) : 0.5;
            if (!Double.isNaN(value)) {
              lines.add(
                  serial
                      + ";"
                      + FIRST.atStartOfDay(TestTables.MADRID).plusHours(hour).toInstant()
                      + ";"
                      + value);
            }
          }
        });
    lines.addAll(List.of(moreLines));
    Path file =
        Files.write(
            folder.resolve(dataset.label() + delivered.get(dataset).size() + ".csv"), lines);
    delivered.get(dataset).add(file);
    run(
        "ingest",
        dataset,
        "--" + dataset.label(),
        file,
        "--report",
        folder.resolve("ingest-" + dataset.label()));
  }

  private String aggregate(Dataset dataset, String day) {
    return run(
            "aggregate",
            dataset,
            "--tables",
            dataset.label(),
            "--groups",
            groups,
            "--users",
            users,
            "--from",
            day,
            "--to",
            day)
        .out();
  }

  private Shell.Exit export(String day, Object... more) {
    return run(
        "export",
        Dataset.READINGS,
        Stream.concat(
                Stream.of(
                    "--tables",
                    "readings",
                    "--groups",
                    groups,
                    "--users",
                    users,
                    "--from",
                    day,
                    "--to",
                    day,
                    "--out",
                    folder.resolve("tables")),
                Stream.of(more))
            .toArray());
  }

  private void assertEqualsFileJob(String day) {
    assertThat(export(day).err()).isEmpty();
    List<Object> words =
        new ArrayList<>(
            List.of(
                "aggregate",
                "--groups",
                groups,
                "--from",
                day,
                "--to",
                day,
                "--out",
                folder.resolve("files")));
    delivered.forEach(
        (dataset, files) ->
            files.forEach(file -> words.addAll(List.of("--" + dataset.label(), file))));
    Shell.inThisProcess(words.toArray()).succeeded();
    for (String file : FILES) {
      assertThat(exported(file)).hasSameTextualContentAs(folder.resolve("files").resolve(file));
    }
  }

  private Path exported(String file) {
    return folder.resolve("tables").resolve(file);
  }

  @Test
  void dailyRunsAndLateDataGiveWhatTheFileJobGives() throws IOException {
    groups =
        Files.write(
            folder.resolve("groups.csv"),
            Stream.concat(
                    Stream.of("leaky", "gappy", "dead", "slow", "usual", "never")
                        .map(serial -> "SET;home;;" + serial + ";Europe/Madrid"),
                    Stream.of("SET;away;;usual;Asia/Kathmandu"))
                .toList());
    users = Files.writeString(folder.resolve("users.csv"), "leaky;secret-key;secret-name\n");

    // The first run finds a history that began in the year before.
    deliver(Dataset.READINGS, IntStream.range(0, HOURS - 48));
    deliver(Dataset.FORECASTS, IntStream.range(100, HOURS));
    aggregate(Dataset.READINGS, "2024-01-02");
    aggregate(Dataset.FORECASTS, "2024-01-02");
    assertEqualsFileJob("2024-01-02");
    assertThat(exported("leaks.csv"))
        .content()
        .contains("leaky,2023-12-21T01:00:00+01:00,2024-01-02T23:00:00+01:00,310,");
    assertThat(exported("gaps.csv"))
        .content()
        .contains("gappy,2023-12-24T04:00:00+01:00,,\n", "never,,,\n")
        .doesNotContain("slow");

    deliver(Dataset.READINGS, IntStream.range(HOURS - 48, HOURS - 24));
    assertThat(aggregate(Dataset.READINGS, "2024-01-03"))
        .containsPattern("Europe/Madrid: covered \\S+ to 2024-01-03;");
    assertThat(export("2024-01-03").err()).contains("are older than their readings");
    aggregate(Dataset.FORECASTS, "2024-01-03");
    assertEqualsFileJob("2024-01-03");
    assertThat(exported("gaps.csv"))
        .content()
        .contains("gappy,2023-12-24T04:00:00+01:00,2024-01-03T09:00:00+01:00,99\n");

    // Late readings break the leak and shorten a silence.
    deliver(
        Dataset.READINGS,
        IntStream.range(HOURS - 24, HOURS),
        "leaky;2023-12-29T11:00:00Z;0",
        "dead;2024-01-01T11:00:00Z;8",
        "usual;no-such-time;1");
    aggregate(Dataset.READINGS, "2024-01-04");
    aggregate(Dataset.FORECASTS, "2024-01-04");
    for (String day : List.of("2023-12-29", "2024-01-01", "2024-01-04")) {
      assertEqualsFileJob(day);
    }
    assertThat(exported("leaks.csv")).content().contains("leaky,2023-12-29T12:00:00+01:00,");
    assertThat(exported("forecast-errors.csv"))
        .content()
        .contains("SET,home,,YEAR,2024-01-01T00:00,");
    assertThat(exported("report.html"))
        .content()
        .contains("secret-name")
        .doesNotContain("no-such-time");

    export(
        "2024-01-04",
        "--ingest-report",
        folder.resolve("ingest-readings"),
        "--ingest-report",
        folder.resolve("ingest-forecasts"),
        "--bands",
        Files.writeString(
            folder.resolve("group-forecasts.csv"),
            "group_key,area_key,bucket,forecast,low,high\nhome,,2024-01-04T08:00,1,0.75,1.25\n"));
    assertThat(exported("report.html"))
        .content()
        .contains(
            "usual;no-such-time;1", "\"high\":[1.25],\"low\":[0.75]", "\"topic\":\"forecasts\"");

    export("2024-01-04", "meterflow.export.names=false");
    for (File file : folder.resolve("tables").toFile().listFiles()) {
      assertThat(file).content().doesNotContain("secret");
    }
    assertThat(
            run(
                    "query",
                    Dataset.READINGS,
                    "--group",
                    "home",
                    "--ranking",
                    "top",
                    "meterflow.export.names=false")
                .out())
        .contains("leaky")
        .doesNotContain("secret");
  }
}
