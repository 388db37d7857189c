package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.User;
import io.meterflow.runtime.Background;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reruns on real HBase. The expected values are model-labelled. */
class RerunsIT extends WithTables {

  /** Each value then shows in the bucket of its own time. */
  @BeforeEach
  void bookAtTheReading() {
    tables.settings.add(TestTables.AT_READING);
  }

  private static long[] noons(String first, String after) {
    return LocalDate.parse(first)
        .datesUntil(LocalDate.parse(after))
        .mapToLong(day -> TestTables.second(day + "T12:00"))
        .toArray();
  }

  private void ingestOnes(long... seconds) throws IOException {
    tables.ingest(
        "difference",
        LongStream.of(seconds).mapToObj(second -> "A;" + second + ";1").toArray(String[]::new));
  }

  @Test
  void aLateReadingRedoesBothOfItsMonthsWithoutBeingNamed() throws IOException {
    tables.ingest(
        "register", "A;2024-01-10 12:00;90", "A;2024-01-30 12:00;100", "A;2024-02-01 12:00;130");
    tables.aggregate();
    assertThat(tables.aggregate().out()).contains("Nothing has changed");
    tables.ingest("register", "A;2024-01-31 12:00;110");
    assertThat(tables.aggregate().out())
        .contains("covered 2024-01-31 to 2024-02-01; read 2 raw days");
    assertThat(tables.sums("2024-01-31")).containsExactly(10.0, 40.0, 20.0, 40.0);
    assertThat(tables.sums("2024-02-01")).containsExactly(20.0, 40.0, 20.0, 40.0);
  }

  @Test
  void expiredRawRowsNeverEraseHistory() throws IOException {
    ingestOnes(noons("2023-01-01", "2024-01-01"));
    tables.aggregate();
    tables.ingest("difference", "A;2023-06-15 12:00;3");
    tables.rerun("2023-06-15");
    assertThat(tables.sums("2023-06-15")).containsExactly(3.0, 9.0, 32.0, 367.0);
    tables.delete("A", noons("2023-01-01", "2023-02-01"));
    assertThat(tables.rerun("2023-06-15").err()).contains("2023-01-01 to 2023-01-31", "are gone");
    assertThat(tables.rerun("2023-01-18").err()).contains("--allow-empty");
    assertThat(tables.sums("2023-06-15")).containsExactly(3.0, 9.0, 32.0, 367.0);
    assertThat(tables.sums("2023-01-18")).containsExactly(1.0, 7.0, 31.0, 367.0);
    tables.rerun("2023-01-18", "--allow-empty", "meterflow.changes.overlap-s=0");
    assertThat(tables.sums("2023-01-18")).containsExactly(null, 6.0, 30.0, 366.0);
  }

  @Test
  void aPurgeThatEndsInsideADayKeepsThatDayToo() throws IOException {
    long morning = TestTables.second("2024-06-02T03:00");
    ingestOnes(
        TestTables.second("2024-06-01T12:00"), morning, TestTables.second("2024-06-02T12:00"));
    tables.aggregate();
    tables.delete("A", TestTables.second("2024-06-01T12:00"), morning);
    assertThat(tables.aggregate().err()).contains("2024-06-01 to 2024-06-02");
    assertThat(tables.sums("2024-06-02")).containsExactly(2.0, 3.0, 3.0, 3.0);
  }

  @Test
  void aLateReadingForADayPastTheTimeToLiveDoesNotReplaceIt() throws Exception {
    tables.ingest("difference", "A;2024-06-01 10:00;9", "B;2024-06-01 10:00;4");
    tables.aggregate();
    try (Admin admin = tables.hbase.admin()) {
      admin.modifyColumnFamily(
          tables.names.byTime(),
          ColumnFamilyDescriptorBuilder.newBuilder(tables.hbase.family(tables.names.byTime()))
              .setTimeToLive(1)
              .build());
      while (!tables.hbase.isEmpty(tables.names.byTime())) {
        Thread.sleep(100);
      }
      admin.majorCompact(tables.names.byTime());
    }
    assertThat(tables.rerun("2024-06-01").err()).contains("are gone");
    try (Admin admin = tables.hbase.admin()) {
      admin.modifyColumnFamily(
          tables.names.byTime(),
          ColumnFamilyDescriptorBuilder.newBuilder(tables.hbase.family(tables.names.byTime()))
              .setTimeToLive(HConstants.FOREVER)
              .build());
    }
    tables.delete("A", TestTables.second("2024-06-01T10:00"));
    tables.delete("B", TestTables.second("2024-06-01T10:00"));
    tables.ingest("difference", "A;2024-06-01 20:00;1");
    assertThat(tables.aggregate().err()).contains("are gone");
    assertThat(tables.sums("2024-06-01").get(0)).isEqualTo(14);
  }

  @Test
  void keptTotalsAreRebuiltAndWhatCannotBeIsLeftAlone() throws IOException {
    ingestOnes(noons("2023-01-30", "2023-02-10"));
    tables.aggregate();
    tables.drop(tables.names.state());
    ingestOnes(noons("2023-02-10", "2023-02-11"));
    tables.rerun("2023-02-10");
    assertThat(tables.sums("2023-02-10")).containsExactly(1.0, 5.0, 10.0, 12.0);
    tables.drop(tables.names.state());
    tables.drop(tables.names.store());
    tables.delete("A", noons("2023-01-30", "2023-02-01"));
    ingestOnes(noons("2023-02-11", "2023-02-12"));
    assertThat(tables.rerun("2023-02-11").err()).contains("no totals of them are kept");
    assertThat(tables.sums("2023-02-11")).containsExactly(1.0, 6.0, 11.0, 12.0);
    assertThat(tables.sums("2023-01-31")).containsExactly(1.0, 7.0, 2.0, 12.0);
  }

  @Test
  void theHistoryOutlastsEveryTableButTheStore() throws IOException {
    tables.ingest("difference", "A;2024-01-15;9");
    tables.aggregate();
    tables.drop(tables.names.byTime());
    tables.drop(tables.names.aggregates());
    tables.ingest("difference", "A;2024-06-01;4");
    tables.aggregate();
    assertThat(tables.sums("2024-01-15")).containsExactly(9.0, 9.0, 9.0, 13.0);
    assertThat(tables.cells(tables.names.byTime(), false))
        .filteredOn(cell -> cell.matches(".*d \\w{8}"))
        .hasSize(2);

    for (TableName table :
        List.of(tables.names.byTime(), tables.names.aggregates(), tables.names.store())) {
      tables.drop(table);
    }
    tables.ingest("difference", "A;2024-06-02;1");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02")).containsOnly(1.0);
  }

  @Test
  void rowsFollowTheMembershipAndVanishWithTheirLastReading() throws IOException {
    tables.ingest("difference", "A;2024-06-01 00:10;9", "B;2024-06-01 00:10;4");
    tables.aggregate();
    assertThat(tables.aggregate("--top", 1).out()).contains("Wrote 5 rows");
    assertThat(tables.row("g", Granularity.HOUR, "2024-06-01").orElseThrow().top())
        .map(AggregateRow.Rank::serial)
        .containsExactly("A");
    tables.groups("SET;g;;B");
    assertThat(tables.aggregate().out()).contains("1 meter in no group: A");
    assertThat(tables.row("g", Granularity.YEAR, "2024-06-01").orElseThrow().bottom())
        .containsExactly(new AggregateRow.Rank("B", User.NONE, 4, 0));
    tables.delete("B", TestTables.second("2024-06-01T00:10"));
    tables.aggregate();
    assertThat(tables.cells(tables.names.aggregates(), false)).isEmpty();
  }

  @Test
  void otherGroupsAndOtherTablesKeepTheirOwnPlace() throws IOException {
    Object[] second = {
      "daiad.hbase.table.output=" + tables.names.aggregates() + "2", "meterflow.table.create=true"
    };
    tables.ingest("difference", "A;2024-06-01;9", "B;2024-06-02;4");
    tables.aggregate();
    tables.aggregate(second);
    tables.ingest("difference", "A;2024-06-01;20");
    tables.groups("SET;other;;A;Asia/Kolkata");
    tables.aggregate();
    assertThat(tables.sums("2024-06-01").get(3)).isEqualTo(13);
    tables.groups("SET;g;;A", "SET;g;;B");
    assertThat(tables.aggregate().out()).contains("covered 2024-06-01; read 1 raw day");
    assertThat(tables.aggregate(second).out()).contains("covered 2024-06-01; read 1 raw day");
    assertThat(tables.sums("2024-06-01").get(3)).isEqualTo(24);
    assertThat(tables.row("other", Granularity.YEAR, "2024-06-01")).isPresent();
    assertThat(tables.aggregate("--prune").out()).contains("SET other: 5 rows");
    assertThat(tables.cells(tables.names.aggregates(), false))
        .isEqualTo(tables.cells(TableName.valueOf(tables.names.aggregates() + "2"), false));
  }

  @Test
  void aReaderSeesEachSumInTurnAndNeverAnEmptyRowEvenIfTheClockIsBehind() throws Exception {
    tables.ingest("difference", "A;2024-06-01;10");
    tables.aggregate();
    // A last stamp an hour ahead is what a run meets when the clock has stood still or gone back.
    try (Table state = tables.hbase.table(tables.names.state())) {
      long ahead = System.currentTimeMillis() + 3_600_000;
      state.put(
          new Put(Bytes.toBytes("r"), ahead)
              .addColumn(Bytes.toBytes("m"), Bytes.toBytes("stamp"), Bytes.toBytes(ahead)));
    }
    AtomicBoolean done = new AtomicBoolean();
    Background<List<Double>> reader =
        Background.start(
            () -> {
              List<Double> seen = new ArrayList<>();
              for (boolean last = false; !last; Thread.sleep(2)) {
                last = done.get();
                seen.add(
                    tables
                        .row("g", Granularity.DAY, "2024-06-01")
                        .map(AggregateRow::sum)
                        .orElse(-1.0));
              }
              return seen;
            });
    for (int value : List.of(12, 13)) {
      tables.ingest("difference", "A;2024-06-01;" + value);
      tables.rerun("2024-06-01", "meterflow.hbase.bulk=" + (value == 12 ? "always" : "never"));
    }
    done.set(true);
    assertThat(reader.await()).isSorted().containsOnly(10.0, 12.0, 13.0);
  }

  @Test
  void refusesKeptTotalsOfAnotherFormat() throws IOException {
    tables.ingest("difference", "A;2024-06-01;10");
    try (Table state = tables.hbase.table(tables.names.state())) {
      state.put(
          new Put(Bytes.toBytes("r"))
              .addColumn(Bytes.toBytes("m"), Bytes.toBytes("format"), Bytes.toBytes(99)));
    }
    assertThat(
            tables
                .run("aggregate", "--tables", "readings", "--groups", folder.resolve("groups.csv"))
                .refused())
        .contains("format 99");
  }
}
