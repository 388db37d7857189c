package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.fold.AggregateRow.Rank;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryIT {
  private static final String NAME = "=Zoë \"x\",\r\n\u001b[2J";
  private static final double SUM = 20000001.0 / 7;
  private static StoredAggregates stored;

  @BeforeAll
  static void store() throws Exception {
    stored = new StoredAggregates("query-it");
    Rank large = new Rank("A", new User("k", NAME), 2.5, 0);
    Rank small = new Rank("B", User.NONE, 0.5, 0);
    AggregateRow row =
        new AggregateRow(
            3, 0.5, 2.5, 2, OptionalInt.of(4), List.of(large, small), List.of(small, large));
    for (String day : List.of("2024-03-30", "2024-03-31", "2024-04-01")) {
      stored.add("north", Granularity.DAY, day + "T00:00", row);
    }
    stored.add("north", Granularity.WEEK, "2024-03-25T00:00", row);
    stored.add(
        "north" + "Alcalá",
        Granularity.YEAR,
        "2024-01-01T00:00",
        new AggregateRow(SUM, SUM, SUM, 1, OptionalInt.of(1), List.of(), List.of()));
    stored.addDump("forecast-aggregate.cells.tsv.gz");
    stored.flush();
  }

  @AfterAll
  static void disconnect() throws IOException {
    stored.close();
  }

  private static JsonNode json(String line, Object... words) throws IOException {
    return new ObjectMapper()
        .readTree(stored.meterflow(line + " --format json", words).succeeded());
  }

  @Test
  void theLauncherPrintsTheSeriesAndNothingElse(@TempDir Path folder) throws Exception {
    Shell.Exit exit =
        Shell.in(folder, TestSandbox.folder().root())
            .meterflow("query --group north --from 2024-03-31", stored.setting());
    assertThat(exit.succeeded())
        .isEqualTo(
            """
            bucket            sum  min  max  count  avg  members  estimated  missing  export  unit
            2024-03-31T00:00    3  0.5  2.5      2  1.5        4          0        0       0
            2024-04-01T00:00    3  0.5  2.5      2  1.5        4          0        0       0
            """);
    assertThat(exit.err()).isEmpty();
  }

  @Test
  void usersTextStaysTextInEachFormat() throws IOException {
    String week =
        "query --group north --granularity week --from 2024-03-31 --to 2024-03-31 --ranking ";
    assertThat(stored.meterflow(week + "top").succeeded())
        .isEqualTo(
            """
            bucket            rank  serial  user_key  username         total  estimated
            2024-03-25T00:00     1  A       k         =Zoë "x",???[2J    2.5          0
            2024-03-25T00:00     2  B                                    0.5          0
            """);
    assertThat(stored.meterflow(week + "bottom --format csv").succeeded())
        .isEqualTo(
            """
            bucket,rank,serial,user_key,username,total,estimated
            2024-03-25T00:00,1,B,,,0.5,0
            2024-03-25T00:00,2,A,k,"'%s",2.5,0
            """
                .formatted(NAME.replace("\"", "\"\"")));
    assertThat(json(week + "top").at("/0/username").asText()).isEqualTo(NAME);
  }

  @Test
  void jsonHasFullPrecisionAndAccentsHaveOneSpelling() throws IOException {
    JsonNode rows = json("query --group north --granularity YEAR", "--area", "Alcala\u0301");
    assertThat(rows).hasSize(1);
    assertThat(rows.at("/0/sum").doubleValue()).isEqualTo(SUM);
  }

  @Test
  void aRowOfDaiadsJobHasNoGroupSize() throws IOException {
    String query =
        "query --tables forecasts --granularity year --group 2F44DB30-C732-47CD-8CD4-45DD3A00FCEC";
    assertThat(json(query).at("/0/members").isNull()).isTrue();
    assertThat(json(query).at("/0/count").isInt()).isTrue();
    assertThat(stored.meterflow(query + " --format csv").succeeded()).endsWith(",\n");
  }

  @Test
  void daysWithNoRowsGiveAnEmptyResultAndAWarning() {
    Shell.Exit exit = stored.meterflow("query --group north --to 2023-12-31 --format json");
    assertThat(exit.succeeded()).isEqualToIgnoringWhitespace("[]");
    assertThat(exit.err()).contains("No day of the group 'north' has a row");
  }

  @ParameterizedTest
  @CsvSource({
    "--group south,query-it has no rows of the group 'south'. Check --group and --area",
    "--group north --area west,no rows of the group 'north' in the area 'west'",
    "--group north daiad.hbase.table.output=absent,There is no table absent",
    "--group north --from 2024-02-02 --to 2024-02-01,Swap them",
    "--ranking top,Missing required option"
  })
  void aRefusalPrintsNoResult(String arguments, String message) {
    Shell.Exit exit = stored.meterflow("query " + arguments);
    assertThat(exit.refused()).contains(message);
    assertThat(exit.out()).isEmpty();
  }
}
