package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Ingest into real HBase. The expected values are model-labelled. */
class IngestIT extends WithTables {

  /** Each value then shows in the bucket of its own time. */
  @BeforeEach
  void bookAtTheReading() {
    tables.settings.add(TestTables.AT_READING);
  }

  @Test
  void registersBeyondFloatPrecisionRunOnAcrossIngests() throws IOException {
    tables.ingest("register", "A;2024-06-01;20000001");
    tables.ingest("register", "A;2024-06-03;20000003");
    assertThat(tables.ingest("register", "A;2024-06-02;20000002"))
        .contains("1 new", "1 stored neighbour corrected");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02")).containsExactly(1.0, 1.0, 2.0, 2.0);
    assertThat(tables.sums("2024-06-03")).containsExactly(1.0, 1.0, 2.0, 2.0);
  }

  @Test
  void aReadingThatWasSetAsideComesBack() throws IOException {
    assertThat(
            tables.ingest("register", "A;2024-06-01;100", "A;2024-06-02;500", "A;2024-06-03;110"))
        .contains("1 set aside");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02").get(0)).isNull();
    assertThat(tables.sums("2024-06-03").get(0)).isEqualTo(10);
    tables.ingest("register", "A;2024-06-03;505");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02").get(0)).isEqualTo(400);
    tables.ingest("register", "A;2024-06-03;110");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02")).containsExactly(null, 0.0, 10.0, 10.0);
  }

  @Test
  void thePlatformSeesNoRegisterOfAReadingThatIsSetAside() throws IOException {
    tables.ingest("register", "A;2024-06-01;100", "A;2024-06-02;500");
    String spike = "v " + Bytes.toHex(Bytes.toBytes(500f));
    assertThat(tables.cells(tables.names.byMeter(), false)).anyMatch(cell -> cell.endsWith(spike));
    // One spike was stored as a good reading, and the other comes with what shows it.
    tables.ingest(
        "register", "A;2024-06-03;110", "A;2024-06-04;120", "A;2024-06-05;500", "A;2024-06-06;130");
    for (TableName table : List.of(tables.names.byTime(), tables.names.byMeter())) {
      assertThat(tables.cells(table, false))
          .noneMatch(cell -> cell.endsWith(spike))
          .filteredOn(cell -> cell.matches(".*[dv] \\w{8}"))
          .hasSize(2 * 4);
    }
    assertThat(tables.ingest("register", "A;2024-06-02;500")).contains("1 already there");
  }

  @Test
  void aDeliveredRegisterFollowsOnFromThePlatformsAndCorrectsItsNeighbour() throws IOException {
    tables.ingest("register", "A;2024-06-01;100", "B;2024-06-01;50", "B;2024-06-03;60");
    // All that is left is what a platform with an expired table by time would have.
    tables.drop(tables.names.store());
    tables.drop(tables.names.state());
    tables.delete("A", TestTables.second("2024-06-01T00:00"));
    assertThat(tables.ingest("register", "A;2024-06-02;107", "B;2024-06-02;54"))
        .contains("2 new", "1 stored neighbour corrected");
    tables.aggregate();
    assertThat(tables.sums("2024-06-02").get(0)).isEqualTo(7 + 4);
    assertThat(tables.sums("2024-06-03").get(0)).isEqualTo(6);
  }

  @Test
  void loadingAFileAgainChangesNoCellAndBadInputWritesNone() throws IOException {
    Path example = TestSandbox.CHECKOUT.resolve("examples/readings.csv");
    tables.run("ingest", "--readings", example, "meterflow.hbase.bulk=always").succeeded();
    List<List<String>> before =
        List.of(
            tables.cells(tables.names.byTime(), true), tables.cells(tables.names.byMeter(), true));
    assertThat(before).allSatisfy(cells -> assertThat(cells).hasSize(3 * 5603));
    assertThat(tables.run("ingest", "--readings", example).succeeded())
        .contains("0 new, 0 changed, 5,603 already there");
    assertThat(
            tables
                .run(
                    "ingest",
                    "--readings",
                    tables.file("register", List.of("A;2024-06-01;1", "A;2024-06-02;NaN")))
                .refused())
        .contains("line 3");
    assertThat(
            List.of(
                tables.cells(tables.names.byTime(), true),
                tables.cells(tables.names.byMeter(), true)))
        .isEqualTo(before);
  }

  @Test
  void readsEveryPartitionAndRewritesAReadingWhereItIs() throws IOException {
    tables.ingest("difference", "B;2024-06-01 08:00;1");
    long noon = TestTables.second("2024-06-01T12:00");
    tables.put(3, "A", noon, 5);
    tables.put(6, "A", noon, 5);
    assertThat(tables.aggregate().err())
        .contains("at least 7 partitions", "daiad.hbase.data.partitions is 5");
    assertThat(tables.sums("2024-06-01").get(0)).isEqualTo(6);
    assertThat(tables.ingest("difference", "A;2024-06-01 12:00;8")).contains("0 new, 1 changed");
    assertThat(tables.cells(tables.names.byTime(), false))
        .filteredOn(cell -> cell.endsWith("d 41000000"))
        .map(cell -> cell.substring(0, 4))
        .containsExactly("0003", "0006");
    tables.aggregate();
    assertThat(tables.sums("2024-06-01").get(0)).isEqualTo(9);
  }

  @Test
  void neverTakesASerialFromAFileName() throws IOException {
    assertThat(
            tables
                .run(
                    "ingest",
                    "--readings",
                    Files.writeString(folder.resolve("A.csv"), "time;usage\n2024-06-01;1\n"))
                .refused())
        .contains("input.serial");
  }

  @Test
  void aGroupsFileInAnotherLetterCaseIsRefusedOnTables() throws IOException {
    tables.ingest("difference", "A;2024-06-01;1");
    Path lower = Files.writeString(folder.resolve("lower.csv"), "SET;g;;a;UTC\n");
    assertThat(tables.run("aggregate", "--tables", "readings", "--groups", lower).refused())
        .contains("'A' is in no group");
    assertThat(
            tables
                .run(
                    "aggregate",
                    "--tables",
                    "readings",
                    "--groups",
                    lower,
                    "input.members.look-alikes=true")
                .succeeded())
        .contains("1 meter in no group");
  }

  @Test
  void whatIsNotThereIsNamed() throws IOException {
    Object[] aggregate = {"--tables", "readings", "--groups", folder.resolve("groups.csv"), ""};
    Function<String, String> refusal =
        setting -> {
          aggregate[4] = setting;
          return tables.run("aggregate", aggregate).refused();
        };
    assertThat(refusal.apply("meterflow.top=3"))
        .contains("There is no table " + tables.names.byTime());
    tables.ingest("difference", "A;2024-06-01;1");
    assertThat(refusal.apply("daiad.hbase.column-family=x")).contains("no column family 'x'");
    assertThat(refusal.apply("daiad.hbase.table.output=test:typo"))
        .contains("There is no table test:typo");
    assertThat(refusal.apply("daiad.hbase.table.input=" + tables.names.byMeter()))
        .contains("not a row of readings by time");
    assertThat(refusal.apply("meterflow.hbase.bulk=often")).contains("auto or always or never");
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              tables
                  .run(
                      "query",
                      "--group",
                      "g",
                      "hbase.zookeeper.property.clientPort=" + silent.getLocalPort(),
                      "meterflow.hbase.wait-s=2")
                  .failed())
          .contains("HBase does not answer");
    }
  }
}
