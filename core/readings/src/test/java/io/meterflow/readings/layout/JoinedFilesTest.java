package io.meterflow.readings.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts, a slash ends a line and @ stands for a date. */
class JoinedFilesTest {
  private static final String HEADER = "serial,time,kWh,note";

  @TempDir Path folder;

  private static String table(String header, String row, int firstDay, int days) {
    return header.replace('/', '\n')
        + IntStream.range(firstDay, firstDay + days)
            .mapToObj(day -> row.replace("@", LocalDate.of(2024, 1, 1).plusDays(day).toString()))
            .collect(joining("\n", "\n", "\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          serial,time,kWh              | M1,@,2     | serial,time,Wh
          serial,time,kWh              | M1,@,2     | time,serial,kWh
          serial,time,Import (kWh)     | M1,@,2     | /serial,time,Export (kWh)
          serial,time,Import (kWh)     | M1,@,2     | serial,time,Energy exported to the grid
          serial,time,usage/,,kWh      | M1,@,2     | serial,time,usage/,,Wh
          time,Meter 1 (l),Meter 2 (l) | @,2,3      | time,Meter 3 (l),Meter 4 (l)
          Meter,M1/time,kWh            | @,2        | Meter,M2/time,kWh
          Meter: 1001/time,kWh         | @,2        | /Meter: 1002/time,kWh
          time,1001,1002,1003          | @,2,3,9    | time,1004,1005,1006
          """)
  void refusesASecondTableAfterAnyNumberOfLines(String first, String row, String second) {
    for (int days : new int[] {1, 2, 3, 50, 400}) {
      String text = table(first, row, 0, days) + table(second, row, days, 400);
      assertThatThrownBy(() -> Parsed.of(folder, text), "after %d lines", days)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("M.csv, line ")
          .hasMessageContaining("another table");
    }
  }

  @Test
  void refusesASecondTableWithOtherNamesOrOtherIntervals() {
    String renamed = table(HEADER, "M1,@,2,", 0, 200) + table("meter,date,Wh", "M1,@,2", 200, 9);
    assertThatThrownBy(() -> Parsed.of(folder, renamed))
        .hasMessageContaining("line 202")
        .hasMessageContaining("another table");
    String day = "@," + Parsed.numbers(1, 24).replace("24", "0");
    String hours =
        table("date," + Parsed.numbers(1, 24), day, 0, 20)
            + table("date," + Parsed.numbers(0, 23), day, 20, 2);
    assertThatThrownBy(() -> Parsed.of(folder, hours)).hasMessageContaining("another table");
  }

  @ParameterizedTest
  @ValueSource(strings = {HEADER, "\uFEFFSerial,TIME,kwh,note", "/serial,time,kWh,remark,"})
  void readsOnBelowTheSameHeader(String second) throws IOException {
    for (int days : new int[] {1, 2, 3, 200}) {
      String text = table(HEADER, "M1,@,2,", 0, days) + table(second, "M1,@,2,", days, 5);
      assertThat(Parsed.of(folder, text).clean())
          .hasSize(days + 5)
          .isEqualTo(Parsed.of(folder, table(HEADER, "M1,@,2,", 0, days + 5)).clean());
    }
  }

  @Test
  void theSameMetersTitleStartsNoTable() throws IOException {
    String header = "Meter,M1/time,kWh";
    String text = table(header, "@,2", 0, 200) + table(header, "@,2", 200, 5);
    assertThat(Parsed.of(folder, text).readings()).hasSize(205);
  }

  @Test
  void aSummaryAboveOrRemarksBelowAreNoTables() throws IOException {
    String readings = table("serial,time,kWh", "M1,@,2", 0, 5);
    String text =
        "Meter,Issued,Total\nM1,2024-02-01,10\n\n" + readings + "\nTime of reading,Usage in kWh\n";
    assertThat(Parsed.of(folder, text).clean()).isEqualTo(Parsed.of(folder, readings).clean());
  }

  @ParameterizedTest
  @ValueSource(strings = {"M1,soon,much", "Time zone,Europe/Madrid", "time,2024-02-01", ",,kWh"})
  void otherLinesAreOnlyRejected(String line) throws IOException {
    Parsed parsed =
        Parsed.of(folder, table(HEADER, "M1,@,2,", 0, 200) + line + "\nM1,2025-01-01,2,\n");
    assertThat(parsed.readings()).hasSize(201);
    assertThat(parsed.rejected()).singleElement().asString().startsWith("202 ");
  }
}
