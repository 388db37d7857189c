package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Units and channels on their way through the store. */
class UnitsIT {
  private static final String DAY = "2024-05-01";

  @TempDir Path folder;

  private Path file(String name, String header, Stream<String> lines) throws IOException {
    return Files.write(folder.resolve(name), Stream.concat(Stream.of(header), lines).toList());
  }

  private static Stream<String> hours(String day, String values) {
    return IntStream.range(0, 24).mapToObj(hour -> "A;%sT%02d:00;%s".formatted(day, hour, values));
  }

  @Test
  void aSolarHomeKeepsImportAndExportApartAndItsUnit() throws Exception {
    TestPipeline pipeline = new TestPipeline("solar", folder);
    String tables =
        " daiad.hbase.table.input=solar:meter-measurements-by-time"
            + " daiad.hbase.table.output=solar:meter-measurements-aggregate";
    pipeline.stage(
        DAY,
        "readings",
        file(
            "solar.csv",
            "Zähler;Zeit;Bezug HT (kWh);Bezug NT (kWh);Einspeisung (kWh)",
            hours(DAY, "0,5;0,25;2")));
    pipeline.run("run --day " + DAY + tables).succeeded();
    assertThat(pipeline.exported(DAY, "aggregates.csv"))
        .containsPattern("DAY," + DAY + "T00:00,18,18,18,1,18,\\d+,0,0,48,kWh\n");
    pipeline.assertEqualsFileJob(DAY);
    assertThat(
            pipeline
                .run(
                    "stage --day 2024-05-02 --readings",
                    file("mixed.csv", "serial;time;kWh;m3", hours("2024-05-02", "1;2")))
                .refused())
        .contains("meterflow.unit=");
  }

  @Test
  void noDeliveryChangesTheUnitOfStoredResults() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      tables
          .run("ingest", "--readings", file("wh.csv", "serial;time;Wh", hours(DAY, "500")))
          .succeeded();
      tables.aggregate().succeeded();
      assertThat(day(tables, DAY)).isEqualTo("12000.0 Wh");

      Path next = file("kwh.csv", "serial;time;kWh", hours("2024-05-02", "1"));
      assertThat(tables.run("ingest", "--readings", next).refused())
          .contains("Wh and kWh", "meterflow.unit=Wh");
      assertThat(
              tables
                  .run(
                      "ingest",
                      "meterflow.unit=m3",
                      "--readings",
                      file("m3.csv", "serial;time;m3", hours(DAY, "1")))
                  .refused())
          .contains("holds Wh");
      tables.run("ingest", "meterflow.unit=kWh", "--readings", next).succeeded();
      tables.aggregate().succeeded();
      assertThat(List.of(day(tables, DAY), day(tables, "2024-05-02")))
          .containsExactly("12.0 kWh", "24.0 kWh");
    }
  }

  @Test
  void historyWithNoUnitIsNotTakenToBeInAUnitThatDoesNotFitIt() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      tables
          .run("ingest", "--readings", file("old.csv", "serial;time;usage", hours(DAY, "500")))
          .succeeded();
      Path next = file("kwh.csv", "serial;time;kWh", hours("2024-05-02", "0.5"));
      assertThat(tables.run("ingest", "--readings", next).refused()).contains("meterflow.unit");
      tables.run("ingest", "meterflow.unit=Wh", "--readings", next).succeeded();
      tables.aggregate().succeeded();
      assertThat(List.of(day(tables, DAY), day(tables, "2024-05-02"))).containsOnly("12000.0 Wh");
    }
  }

  @Test
  void aTotalAndTheHoursThatItCoversMayComeInAnyOrder() throws Exception {
    try (TestTables tables = new TestTables(folder)) {
      Path month = file("month.csv", "serial;month;usage", Stream.of("A;2024-05;324"));
      tables
          .run(
              "ingest",
              "--readings",
              file("first.csv", "serial;time;usage", hours("2024-05-30", "0.5")))
          .succeeded();
      tables.aggregate().succeeded();
      tables.run("ingest", "--readings", month).succeeded();
      tables.aggregate().succeeded();
      tables
          .run(
              "ingest",
              "--readings",
              file("later.csv", "serial;time;usage", hours("2024-05-20", "0.5")))
          .succeeded();
      tables.aggregate().succeeded();
      assertThat(day(tables, "2024-05-20")).isEqualTo("12.0 ");
      assertThat(tables.row("g", Granularity.MONTH, DAY).orElseThrow().sum())
          .isCloseTo(324, within(1e-6));
    }
  }

  private static String day(TestTables tables, String day) throws IOException {
    AggregateRow row = tables.row("g", Granularity.DAY, day).orElseThrow();
    return row.sum() + " " + Unit.symbolOf(row.unit());
  }
}
