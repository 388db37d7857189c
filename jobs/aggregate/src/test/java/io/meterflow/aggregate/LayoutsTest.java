package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same two readings, as files really come. */
class LayoutsTest extends WithFiles {
  private static final List<String> DAYS = List.of("A,2024-03-05,1.5", "A,2024-03-25,1234.25");

  @SuppressWarnings("StringConcatToTextBlock") // The line ends are what is tested.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "USAGE (kWh),note,Meter_ID,DateTime\r\n"
            + "1.5,\"a, b\",A,2024-03-05 23:30\r\n"
            + "\"1,234.25\",,A,2024-03-25 00:30\r\n",
        "\uFEFFsep=;\n"
            + "Report;March\n\n"
            + " serial ; date ; time ; consumption \n"
            + " A ; 05.03.2024 ; 23:30 ; 1,5 \n"
            + ";;;\n"
            + "=\"A\";25.03.2024;00:30;1.234,25",
        "serial\tstart time\tend time\tdiff\r"
            + "A\t3/5/24 11:30 PM\t3/6/24 12:30 AM\t1.5\r"
            + "A\t3/25/24 12:30 AM\t3/25/24 1:30 AM\t1234.25\r",
        "serial|ts|volume|difference\n"
            + "A|1709677800|100|1.5\n"
            + "serial|ts|volume|difference\n"
            + "A|1711323000000|1334.25|0\n",
        "Alicante;AMAEM;A;05/03/2024 23:30:00;100;1.5\n"
            + "Alicante;AMAEM;A;25/03/2024 00:30:00;1334.25;0\n",
        "time,usage,unit\n2024-03-05T22:30Z,1.5,L\n2024-03-24T23:30Z,1234.25,L\n",
        "serial,time,diff,note\nA,2024-03-05,1.5,\"never closed\nA,2024-03-25,1234.25,\n"
      })
  void givesTheSameTotals(String text) throws IOException {
    assertThat(inMadrid(Files.writeString(folder.resolve("A.csv"), text)).lines("meter-days.csv"))
        .isEqualTo(DAYS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-8"})
  void readsCompressedFilesInAnyUnicode(String encoding) throws IOException {
    Path file = folder.resolve("a b:c.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write((DIFFERENCES + "\nA;2024-03-05;1.5\nA;2024-03-25;1234.25\n").getBytes(encoding));
    }
    assertThat(inMadrid(file).lines("meter-days.csv")).isEqualTo(DAYS);
  }

  @Test
  void daiadsThreeColumnsAreRegistersInReadingsAndDifferencesInForecasts() throws IOException {
    Path file = readings("A;01/02/2024 10:00:00;100", "A;02/02/2024 10:00:00;130");
    Run run = inMadrid(file, "--forecasts", file);
    assertThat(run.sums("MONTH")).containsExactly("2024-02-01T00:00=30");
    assertThat(run.lines("forecast-aggregates.csv"))
        .contains("UTILITY,all,,MONTH,2024-02-01T00:00,230,230,230,1,230,1");
  }

  @Test
  void settingsNameColumnsByPositionAndJoinThem() throws IOException {
    Run run =
        inMadrid(
            readings("2024030523;M;in;1500", "2024032500;M;in;1234250"),
            "input.column.time=#1",
            "input.column.serial=#2+#3",
            "input.column.difference=#4",
            "input.time.format=yyyyMMddHH",
            "input.scale=0.001");
    assertThat(run.lines("meter-days.csv"))
        .containsExactly("M:in,2024-03-05,1.5", "M:in,2024-03-25,1234.25");
  }

  @Test
  void readsOnUntilTheOrderOfDayAndMonthAndTheDecimalMarkAreSettled() throws IOException {
    List<String> lines = new ArrayList<>(List.of(DIFFERENCES));
    IntStream.range(0, 9000)
        .forEach(
            meter ->
                lines.add(
                    meter == 2000
                        ? "M;01/13/2024;0,5"
                        : "M" + meter + ";02/01/2024;" + (meter == 8000 ? "1.000" : "0")));
    assertThat(
            inMadrid(
                    readings(lines.toArray(String[]::new)),
                    "mapreduce.input.fileinputformat.split.maxsize=50000")
                .sums("MONTH"))
        .containsExactly("2024-01-01T00:00=0.5", "2024-02-01T00:00=1000");
  }

  @Test
  void memberFilesMayHaveTitlesHeadersAndCommas() throws IOException {
    Run run =
        aggregate(
            "--readings",
            readings(DIFFERENCES, "A;2024-06-01;1"),
            "--groups",
            write(
                "groups.csv",
                "\uFEFFGroups,,,,",
                "",
                "Serial,Time Zone,Type,Group Key,Area Key",
                " A , Europe/Madrid , area , g , Río "),
            "--users",
            write(
                "users.csv",
                "serial\tuser key\tusername\tfirst name\tlast name",
                "A\tk\tzoë\t\"two\nlines\"\tL"));
    assertThat(run.lines("rankings.csv"))
        .contains("AREA,g,Río,DAY,2024-06-01T00:00,top,1,A,k,zoë,1");
  }
}
