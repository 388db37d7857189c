package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Granularity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spreading and estimates on real HBase, and in the daily workflow. */
class EstimatesIT extends WithTables {
  @TempDir Path work;

  @Test
  void aDirtyFleetInDailyDeliveriesGivesTheFileJobsFiles() throws IOException {
    Path fleet = work.resolve("fleet");
    Shell.inThisProcess(
            "sample",
            "--meters",
            120,
            "--days",
            70,
            "--dirty",
            "--returning",
            "--no-forecasts",
            "--out",
            fleet)
        .succeeded();
    Files.copy(
        fleet.resolve("groups.csv"),
        tables.folder.resolve("groups.csv"),
        StandardCopyOption.REPLACE_EXISTING);
    Path holidays = Files.writeString(work.resolve("holidays.csv"), "2024-03-29\n2024-05-01\n");
    tables.settings.remove(TestTables.MIRROR);
    List<String> lines = Files.readAllLines(fleet.resolve("readings.csv"));
    // History, two days in turn, and then a week that had been left out.
    for (String[] days :
        new String[][] {
          {"02-01", "04-10"},
          {"04-17", "05-08"},
          {"05-08", "05-09"},
          {"05-09", "06-01"},
          {"04-10", "04-17"}
        }) {
      tables.ingest(
          "volume;difference",
          lines.stream()
              .skip(1)
              .filter(
                  line ->
                      line.substring(15).compareTo(days[0]) >= 0
                          && line.substring(15).compareTo(days[1]) < 0)
              .toArray(String[]::new));
      tables.aggregate("--holidays", holidays);
    }

    List<Object> shared =
        List.of(
            "--groups",
            fleet.resolve("groups.csv"),
            "--from",
            "2024-03-01",
            "--to",
            "2024-05-09",
            "--meter-days",
            "--meter-hours",
            "--out");
    tables
        .run(
            "export",
            Stream.of(
                    List.<Object>of("--tables", "readings"),
                    shared,
                    List.<Object>of(work.resolve("tables")))
                .flatMap(List::stream)
                .toArray())
        .succeeded();
    tables
        .run(
            "aggregate",
            Stream.of(
                    List.<Object>of(
                        "--readings", fleet.resolve("readings.csv"), "--holidays", holidays),
                    shared,
                    List.<Object>of(work.resolve("files")))
                .flatMap(List::stream)
                .toArray())
        .succeeded();

    assertThat(work.resolve("files/set-aside.csv")).content().contains("dip");
    for (String file :
        List.of(
            "aggregates", "rankings", "meter-days", "meter-hours", "gaps", "leaks", "night-flow")) {
      assertThat(work.resolve("tables/" + file + ".csv"))
          .hasSameBinaryContentAs(work.resolve("files/" + file + ".csv"));
    }
  }

  @Test
  void aRowWithOnlyMissingHasNoneOfDaiadsCells() throws IOException {
    tables.groups("SET;g;;A");
    tables.ingest(
        "consumption",
        IntStream.rangeClosed(1, 6)
            .mapToObj(day -> "A;2024-06-0" + day + ";5")
            .toArray(String[]::new));
    tables.aggregate();
    int cells = tables.cells(tables.names.aggregates(), false).size();

    tables.ingest("consumption", "A;2024-06-04;-999");
    tables.aggregate();

    assertThat(tables.cells(tables.names.aggregates(), false)).hasSize(cells - 7);
    assertThat(tables.run("query", "--group", "g", "--format", "csv").succeeded())
        .contains("2024-06-04T00:00,0,,,0,,1,0,5,0,\n");

    tables.aggregate(TestTables.AT_READING);

    assertThat(tables.row("g", Granularity.DAY, "2024-06-04")).isEmpty();
  }

  @Test
  void aDayIsProvisionalUntilTheNextAndOnlyRecentDaysFollowAReturningMeter() throws IOException {
    TestPipeline pipeline = new TestPipeline("provisional", work);
    pipeline.deploy("meterflow.republish-days=2", "meterflow.export.meter-days=true");
    pipeline
        .run(
            "stage --holidays",
            Files.writeString(work.resolve("holidays.csv"), "day\n2024-05-03\n"))
        .succeeded();
    for (int number = 1; number <= 4; number++) {
      String day = "2024-05-0" + number;
      List<String> other = number == 1 || number == 4 ? TestPipeline.hours("B", day, 2) : List.of();
      pipeline.stageReadings(day, List.of(TestPipeline.hours("A", day, 1), other));
      pipeline.run("run --day " + day).succeeded();
      assertThat(pipeline.exported(day, "summary.json")).containsPattern("\"provisional\" ?: true");
      assertThat(pipeline.exported(day, "meter-days.csv")).contains("A," + day + ",23,0,1,0");
    }

    assertThat(pipeline.exported("2024-05-03", "summary.json"))
        .containsPattern("\"provisional\" ?: false");
    assertThat(pipeline.exported("2024-05-03", "meter-days.csv"))
        .contains("A,2024-05-03,24,0,0,0", "B,2024-05-03,48,48,0,0");
    assertThat(pipeline.exported("2024-05-02", "meter-days.csv"))
        .contains("A,2024-05-02,24,0,0,0", "B,2024-05-02,,0,48,0");
  }

  @Test
  void aReadingThatIsBorneOutLeavesItsDaysList() throws IOException {
    TestPipeline pipeline = new TestPipeline("borne", work);
    pipeline.deploy();
    pipeline.stageReadings(
        "2024-05-01",
        List.of(
            List.of(
                "A;2024-05-01T20:00;100",
                "A;2024-05-01T21:00;103",
                "A;2024-05-01T22:00;105",
                "A;2024-05-01T23:00;9105")));
    pipeline.run("run --day 2024-05-01").succeeded();
    assertThat(pipeline.exported("2024-05-01", "set-aside.csv")).contains("9105,spike");

    pipeline.stageReadings(
        "2024-05-02", List.of(List.of("A;2024-05-02T00:00;18105", "A;2024-05-02T01:00;18107")));
    pipeline.run("run --day 2024-05-02").succeeded();

    assertThat(pipeline.exported("2024-05-01", "aggregates.csv"))
        .contains("DAY,2024-05-01T00:00,18005,");
    assertThat(pipeline.exported("2024-05-01", "_SUCCESS"))
        .contains("aggregates.csv")
        .doesNotContain("set-aside");
  }
}
