package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The store on real HBase, with no tables of DAIAD's. The expected values are model-labelled. */
class StoreIT extends WithTables {
  @BeforeEach
  void leaveTheMirrorAtItsDefault() {
    tables.settings.remove(TestTables.MIRROR);
  }

  private double sum(String group, Granularity granularity, String day) throws IOException {
    return tables.row(group, granularity, day).map(AggregateRow::sum).orElse(0.0);
  }

  @Test
  void aDipAfterASilenceGivesWhatFilesGive() throws IOException {
    tables.ingest(
        "register",
        "A;2024-01-01 00:00;587990",
        "A;2024-01-01 01:00;588000",
        "A;2024-01-11 19:00;19",
        "A;2024-01-11 20:00;20",
        "A;2024-01-11 21:00;21",
        "A;2024-01-11 22:00;22",
        "A;2024-01-11 23:00;23");
    tables.ingest("register", "A;2024-01-12 00:00;588100");
    tables.aggregate();
    assertThat(sum("g", Granularity.YEAR, "2024-01-01")).isEqualTo(110);
    assertThat(tables.hbase.exists(tables.names.byTime())).isFalse();
  }

  @Test
  void aMovedMeterKeepsItsPastAlsoWhenAnOldDayIsCorrected() throws IOException {
    Path users = Files.writeString(folder.resolve("users.csv"), "A;k;before\n");
    tables.groups("AREA;north;;A", "AREA;north;;B", "AREA;south;;C");
    tables.ingest(
        "difference", "A;2023-03-01;1", "B;2023-03-01;10", "C;2023-03-01;100", "A;2024-01-09;2");
    tables.rerun("2024-01-09", "--users", users);

    Files.writeString(users, "A;k;after\n");
    tables.groups("AREA;north;;B", "AREA;south;;A", "AREA;south;;C");
    tables.ingest("difference", "A;2024-01-10;4", "A;2023-03-02;8");
    tables.rerun("2024-01-10", "--users", users);
    assertThat(sum("north", Granularity.DAY, "2023-03-02")).isEqualTo(8);
    assertThat(sum("north", Granularity.YEAR, "2023-01-01")).isEqualTo(19);
    assertThat(sum("south", Granularity.YEAR, "2023-01-01")).isEqualTo(100);
    AggregateRow north = tables.row("north", Granularity.MONTH, "2024-01-01").orElseThrow();
    assertThat(north.top())
        .containsExactly(new AggregateRow.Rank("A", new User("k", "before"), 2, 0));
    assertThat(north.members()).hasValue(2);
    assertThat(tables.row("south", Granularity.MONTH, "2024-01-01").orElseThrow().top())
        .containsExactly(new AggregateRow.Rank("A", new User("k", "after"), 4, 0));

    tables.drop(tables.names.state());
    tables.rerun("2023-03-01", "--users", users);
    assertThat(sum("north", Granularity.DAY, "2023-03-01")).isEqualTo(11);

    tables.rerun("2023-03-02", "--users", users, "--restate");
    assertThat(sum("north", Granularity.YEAR, "2023-01-01")).isEqualTo(11);
    assertThat(sum("south", Granularity.MONTH, "2024-01-01")).isEqualTo(6);
    tables.aggregate("--users", users);
    assertThat(sum("south", Granularity.YEAR, "2023-01-01")).isEqualTo(109);
  }

  @Test
  void aLateReadingIsMergedIntoTheRowsOfItsOwnGroups() throws IOException {
    tables.groups(
        IntStream.range(0, 12)
            .mapToObj(meter -> "SET;" + (meter < 6 ? "g" : "other") + ";;M" + meter)
            .toArray(String[]::new));
    tables.ingest(
        "difference",
        IntStream.range(1, 12)
            .mapToObj(meter -> "M" + meter + ";2024-06-01;0." + meter)
            .toArray(String[]::new));
    tables.aggregate("--top", 2);
    tables.ingest("difference", "M0;2024-06-01;7.25");
    assertThat(tables.aggregate("--top", 2).out()).contains("Read 1 readings", "Wrote 5 rows");
    assertThat(tables.row("g", Granularity.HOUR, "2024-06-01").orElseThrow().sum()).isEqualTo(8.75);

    // It leaves the top ranks, so the hour is folded again.
    tables.ingest("difference", "M0;2024-06-01;0.25");
    tables.aggregate("--top", 2);
    assertThat(tables.row("g", Granularity.HOUR, "2024-06-01").orElseThrow().top())
        .map(AggregateRow.Rank::serial)
        .containsExactly("M5", "M4");
  }

  @Test
  void daiadsParametersReadTheStoreAndTheMirrorCanStartLater() throws IOException {
    tables.ingest("register", "A;2024-06-01;0.1", "A;2024-06-02;0.3");
    tables
        .run(
            "aggregate",
            "daiad.mapreduce.job.name=meter-data-pre-aggregation",
            "daiad.mapreduce.job.local.cache=" + folder,
            "daiad.interval.from=01/06/2024")
        .succeeded();
    assertThat(sum("g", Granularity.MONTH, "2024-06-01")).isCloseTo(0.2f, within(1e-12));
    tables.aggregate(TestTables.MIRROR);
    assertThat(sum("g", Granularity.MONTH, "2024-06-01")).isEqualTo(0.2);
    assertThat(tables.cells(tables.names.byMeter(), false)).hasSize(2 * 3);
  }
}
