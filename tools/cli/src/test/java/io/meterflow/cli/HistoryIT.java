package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Granularity;
import io.meterflow.tables.aggregates.AggregateKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

/** No day with readings goes without rows unnoticed. The expected values are model-labelled. */
class HistoryIT extends WithTables {
  private static final byte[] FAMILY = Bytes.toBytes("cf");

  private void ingestMonths() throws IOException {
    tables.ingest(
        "difference",
        IntStream.rangeClosed(1, 12)
            .mapToObj(month -> "A;" + LocalDate.of(2023, month, 15) + ";" + month)
            .toArray(String[]::new));
  }

  private Shell.Exit export(String day) {
    Shell.Exit exit =
        tables.run(
            "export",
            "--tables",
            "readings",
            "--groups",
            folder.resolve("groups.csv"),
            "--from",
            day,
            "--to",
            day,
            "--out",
            folder.resolve("out"));
    exit.succeeded();
    return exit;
  }

  @Test
  void aFirstRunWithDatesWritesEveryDay() throws IOException {
    ingestMonths();
    tables.rerun("2023-06-15");
    assertThat(tables.sums("2023-01-15")).containsExactly(1.0, 1.0, 1.0, 78.0);
    assertThat(tables.sums("2023-12-15")).containsExactly(12.0, 12.0, 12.0, 78.0);
    assertThat(tables.rerun("2023-06-15").out()).contains("covered 2023-06-15; read 1 raw day");
  }

  @Test
  void aFirstRunThatFailsLeavesItsDaysToTheNext() throws IOException {
    ingestMonths();
    // The deletion hides the first row, so the run fails after it has written all other rows.
    try (Table table = tables.hbase.table(tables.names.aggregates())) {
      table.delete(
          new Delete(row(Granularity.DAY, "2023-01-15"), System.currentTimeMillis() + 3_600_000));
    }
    Object[] dated = {
      "--tables",
      "readings",
      "--groups",
      folder.resolve("groups.csv"),
      "--from",
      "2023-06-15",
      "--to",
      "2023-06-15"
    };
    assertThat(tables.run("aggregate", dated).failed())
        .contains("does not show what this run wrote");
    assertThat(tables.run("aggregate", dated).failed())
        .contains("does not show what this run wrote");
  }

  @Test
  void aRowFromTheFutureFailsTheRunThatItHides() throws IOException {
    ingestMonths();
    tables.aggregate();
    try (Table table = tables.hbase.table(tables.names.aggregates())) {
      table.put(
          new Put(row(Granularity.DAY, "2023-06-15"), System.currentTimeMillis() + 3_600_000)
              .addColumn(FAMILY, Bytes.toBytes("cnt"), Bytes.toBytes(7)));
    }
    tables.ingest("difference", "A;2023-06-15;60");
    assertThat(
            tables
                .run("aggregate", "--tables", "readings", "--groups", folder.resolve("groups.csv"))
                .failed())
        .contains("hides this run's result");
  }

  private static byte[] row(Granularity granularity, String day) {
    return new AggregateKeys(Md5.of("g"))
        .row(granularity, granularity.firstBucketOf((int) LocalDate.parse(day).toEpochDay()));
  }

  @Test
  void aFirstRunLeavesAnEarlierJobsRowsUnlessTheirDayHasChanged() throws IOException {
    tables.ingest("difference", "A;2023-01-15;1", "B;2023-01-15;10", "A;2023-02-15;2");
    tables.aggregate();
    tables.drop(tables.names.state());
    tables.drop(tables.names.store());
    tables.groups("SET;g;;A");
    tables.ingest("difference", "A;2023-02-15;20", "A;2023-03-15;3", "A;2023-04-15;4");
    tables.rerun("2023-04-15");
    assertThat(tables.sums("2023-01-15").get(0)).isEqualTo(11);
    assertThat(tables.sums("2023-02-15").get(0)).isEqualTo(20);
    assertThat(tables.sums("2023-03-15").get(0)).isEqualTo(3);
  }

  @Test
  void theDaysThatALaterGroupLacksAreNamedUntilTheyAreWritten() throws IOException {
    ingestMonths();
    tables.aggregate();
    tables.groups("SET;g;;A", "SET;g;;B", "SET;late;;A");
    assertThat(tables.rerun("2023-12-15").out()).contains("read 1 raw day");
    assertThat(export("2023-12-15").err()).isEmpty();
    assertThat(export("2023-03-15").err()).contains("Warning: 1 day from 2023-03-15", "SET late");
    assertThat(tables.run("query", "--group", "late").err()).contains("11 days from 2023-01-15");
    assertThat(tables.run("query", "--group", "g").err()).isEmpty();

    tables.rerun("2023-03-15", "--restate");
    assertThat(export("2023-03-15").err()).isEmpty();
    assertThat(Files.readString(folder.resolve("out/aggregates.csv"))).contains("late,,DAY");
    tables.aggregate();
    assertThat(tables.run("query", "--group", "late").err()).isEmpty();
  }
}
