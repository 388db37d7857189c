package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.meters.Granularity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A run that dies at any of its writes is repaired by the next. The expected values are
 * model-labelled.
 */
class DeathsIT extends WithTables {
  @BeforeEach
  void storeADay() throws IOException {
    tables.settings.add(TestTables.AT_READING);
    tables.groups("SET;g;;A", "SET;g;;B", "SET;g;;C", "SET;g;;D", "SET;g;;E");
    tables.ingest(
        "register",
        Stream.of("A", "B", "C", "D", "E")
            .flatMap(
                serial ->
                    Stream.of(serial + ";2024-05-31 12:00;100", serial + ";2024-06-01 00:00;101"))
            .toArray(String[]::new));
    tables.aggregate("--top", 1);
  }

  private void assertRows(int register) throws IOException {
    assertThat(tables.sums("2024-06-01").get(3)).isEqualTo(4 + register - 100);
    assertThat(tables.row("g", Granularity.HOUR, "2024-06-01").orElseThrow().sum())
        .isEqualTo(4 + register - 100);
  }

  @Test
  void anIngest() throws IOException {
    int writes = 0;
    for (boolean died = true; died; writes++) {
      int register = 110 + writes;
      Path file = tables.file("register", List.of("A;2024-06-01 00:00;" + register));
      DyingConnection.WRITES_LEFT.set(writes);
      died = tables.run("ingest", "--readings", file, DyingConnection.SETTING).status() != 0;
      tables.run("ingest", "--readings", file).succeeded();
      String difference = "d " + Bytes.toHex(Bytes.toBytes(register - 100f));
      for (TableName table : List.of(tables.names.byTime(), tables.names.byMeter())) {
        assertThat(tables.cells(table, false))
            .as("after %d writes", writes)
            .anyMatch(cell -> cell.endsWith(difference));
      }
      tables.aggregate("--top", 1);
      assertRows(register);
    }
    assertThat(writes).isGreaterThan(6);
  }

  @Test
  void anAggregation() throws IOException {
    int writes = 0;
    for (boolean died = true; died; writes++) {
      tables.ingest("register", "A;2024-06-01 00:00;" + (110 + writes));
      DyingConnection.WRITES_LEFT.set(writes);
      died =
          tables
                  .run(
                      "aggregate",
                      "--tables",
                      "readings",
                      "--groups",
                      folder.resolve("groups.csv"),
                      "--top",
                      1,
                      DyingConnection.SETTING)
                  .status()
              != 0;
      tables.aggregate("--top", 1);
      assertRows(110 + writes);
    }
    assertThat(writes).isGreaterThan(8);
  }
}
