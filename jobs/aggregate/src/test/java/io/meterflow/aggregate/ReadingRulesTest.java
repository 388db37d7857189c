package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for time, duplicates and registers. The expected values are model-labelled. */
class ReadingRulesTest extends WithFiles {
  @Test
  void bothPassesOfTheRepeatedHourCount() throws IOException {
    Run run =
        inMadrid(
            readings(
                DIFFERENCES,
                "A;2024-10-27 01:00;1",
                "A;2024-10-27 02:00;2",
                "A;2024-10-27 02:00;4",
                "A;2024-10-27 03:00;8"));
    assertThat(run.sums("DAY")).containsExactly("2024-10-27T00:00=15");
    assertThat(run.sums("HOUR")).contains("2024-10-27T02:00=6");
  }

  @Test
  void theLowerRegisterIsTheEarlierPass() throws IOException {
    Path groups = write("groups.csv", "SET;g;;A;UTC");
    Run run =
        inMadrid(
            readings(
                REGISTERS,
                "A;2024-10-27 02:00;107",
                "A;2024-10-27 01:00;100",
                "A;2024-10-27 02:40;115",
                "A;2024-10-27 02:00;101",
                "A;2024-10-27 02:30;103",
                "A;2024-10-27 03:00;131"),
            "--groups",
            groups);
    assertThat(run.sums("HOUR"))
        .containsExactly(
            "2024-10-26T23:00=0",
            "2024-10-27T00:00=3",
            "2024-10-27T01:00=12",
            "2024-10-27T02:00=16");
    assertThat(run.counts()).containsExactly(6, 6, 0, 0, 0, 0);
  }

  @Test
  void aFileThatRunsNewestFirstHasTheSecondPassFirst() throws IOException {
    Run run =
        inMadrid(
            readings(
                DIFFERENCES,
                "A;2024-10-27 03:00;8",
                "A;2024-10-27 02:00;4",
                "A;2024-10-27 02:00;2",
                "A;2024-10-27 01:00;1"),
            "--groups",
            write("groups.csv", "SET;g;;A;UTC"));
    assertThat(run.sums("HOUR")).contains("2024-10-27T00:00=2", "2024-10-27T01:00=4");
  }

  @Test
  void aSkippedTimeMovesOnWithAWarning() throws IOException {
    Run run =
        inMadrid(
            readings(
                DIFFERENCES,
                "A;2024-03-31 01:00;1",
                "A;2024-03-31 02:00;2",
                "A;2024-03-31 04:00;4"));
    assertThat(run.sums("HOUR"))
        .containsExactly("2024-03-31T01:00=1", "2024-03-31T03:00=2", "2024-03-31T04:00=4");
    assertThat(run.err()).contains("Warning", "readings.csv, line 3");
  }

  @Test
  void aSkippedTimeIsRejectedIfItsInstantIsTaken() throws IOException {
    Run run =
        inMadrid(readings(DIFFERENCES, "A;2024-03-31 02:00;2", "A;2024-03-31 03:00;4"), KEEP_GOING);
    assertThat(run.sums("DAY")).containsExactly("2024-03-31T00:00=4");
    assertThat(run.lines("rejected.csv"))
        .singleElement()
        .asString()
        .contains(",2,")
        .endsWith("A;2024-03-31 02:00;2");
  }

  @Test
  void endStampsCloseTheirInterval() throws IOException {
    Run run =
        inMadrid(
            readings(
                DIFFERENCES,
                "A;2024-12-31 23:00;5",
                "A;2025-01-01 00:00;7",
                "A;2025-01-01 01:00;1"),
            "input.time.marks=end");
    assertThat(run.sums("YEAR")).containsExactly("2024-01-01T00:00=12", "2025-01-01T00:00=1");
  }

  @Test
  void aReplacedMeterIsListed() throws IOException {
    Run run =
        inMadrid(
            readings(
                REGISTERS,
                "A;2024-06-01 01:00;5000",
                "A;2024-06-01 02:00;5010",
                "A;2024-06-01 03:00;7",
                "A;2024-06-01 04:00;12"));
    assertThat(run.lines("meter-days.csv")).containsExactly("A,2024-06-01,22");
    assertThat(run.lines("set-aside.csv"))
        .containsExactly("A,2024-06-01T03:00:00+02:00,7,new meter");
  }

  @Test
  void aWrapCountsAndADipDoesNot() throws IOException {
    Run run =
        inMadrid(
            readings(
                REGISTERS,
                "A;2024-06-01 01:00;99990",
                "A;2024-06-01 02:00;99998",
                "A;2024-06-01 03:00;6",
                "B;2024-06-01 01:00;500",
                "B;2024-06-01 02:00;499",
                "B;2024-06-01 03:00;503"),
            "input.register.capacity=100000");
    assertThat(run.lines("meter-days.csv")).containsExactly("A,2024-06-01,16", "B,2024-06-01,3");
    assertThat(run.lines("aggregates.csv"))
        .contains("UTILITY,all,,HOUR,2024-06-01T02:00,8,8,8,1,8,2");
    assertThat(run.counts()).containsExactly(6, 5, 0, 0, 0, 1);
  }

  @Test
  void registersRunOnAcrossFilesInExactArithmetic() throws IOException {
    Path later = write("a.csv", REGISTERS, "A;2024-06-03;20000003.3");
    Path earlier =
        write(
            "b.csv",
            "meter,date,register,diff",
            "A,2024-06-01,20000001.1,5",
            "A,2024-06-02,20000002.2,77");
    assertThat(aggregate("--readings", later, earlier, "--meter-days").lines("meter-days.csv"))
        .containsExactly("A,2024-06-01,5", "A,2024-06-02,1.1", "A,2024-06-03,1.1");
  }

  @Test
  void theLaterFileWins() throws IOException {
    Path a = write("a.csv", DIFFERENCES, "A;2024-06-01;1", "A;2024-06-02;10");
    Path b = write("b.csv", DIFFERENCES, "A;2024-06-01;2", "A;2024-06-02;10.0");
    assertThat(aggregate("--readings", b, a).sums("YEAR")).containsExactly("2024-01-01T00:00=11");
    Run byName = aggregate("--readings", folder.resolve("?.csv"));
    assertThat(byName.sums("YEAR")).containsExactly("2024-01-01T00:00=12");
    assertThat(byName.counts()).containsExactly(4, 2, 2, 0, 0, 0);
    assertThat(byName.out()).contains("1 duplicate corrected by a later file");
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 1 << 20})
  void everyLineIsAccountedForAtAnySplitSize(int splitBytes) throws IOException {
    Run run =
        inMadrid(
            readings(
                "Export",
                DIFFERENCES,
                "A;2024-06-01;1",
                "A;2024-06-02;2",
                "",
                "A;\"2024-06-03;4",
                "A;2024-06-01;1",
                "A;2024-06-04;NaN",
                "A;2024-06-05;",
                "A;2024-06-02;3",
                "=A;2024-06-31;1",
                "A;2024-06-06;-Infinity",
                "A;2024-06-07;-8",
                "A;2024-06-08"),
            KEEP_GOING,
            "mapreduce.input.fileinputformat.split.maxsize=" + splitBytes);
    assertThat(run.counts()).containsExactly(12, 2, 1, 2, 7, 0);
    assertThat(run.sums("YEAR")).containsExactly("2024-01-01T00:00=-7");
    assertThat(run.records("rejected.csv"))
        .map(row -> row.getField("line") + " " + row.getField("text"))
        .containsExactly(
            "4 A;2024-06-02;2",
            "6 A;\"2024-06-03;4",
            "8 A;2024-06-04;NaN",
            "10 A;2024-06-02;3",
            "11 '=A;2024-06-31;1",
            "12 A;2024-06-06;-Infinity",
            "14 A;2024-06-08");
  }

  @Test
  void metersInNoGroupAreNamedAndThoseWithNoUserAreRanked() throws IOException {
    Run run =
        aggregate(
            "--readings",
            readings(DIFFERENCES, "A;2024-06-01;1", "B;2024-06-01;2", "C;2024-06-01;4"),
            "--top",
            1,
            "--groups",
            write(
                "groups.csv",
                "set;=g;;A;europe/madrid",
                "SET;=g;;B;Europe/Madrid",
                "SET;=g;;B;Europe/Madrid"),
            "--users",
            write("users.csv", "A;2F44DB30-C732-47CD-8CD4-45DD3A00FCEC;\"=cmd; \"\"x\"\"\";F;L"));
    assertThat(run.out()).contains("1 meter in no group: C");
    assertThat(run.lines("aggregates.csv"))
        .contains("SET,'=g,,YEAR,2024-01-01T00:00,3,1,2,2,1.5,2");
    assertThat(run.lines("rankings.csv"))
        .contains(
            "SET,'=g,,YEAR,2024-01-01T00:00,top,1,B,,,2",
            "SET,'=g,,YEAR,2024-01-01T00:00,bottom,1,A,2f44db30-c732-47cd-8cd4-45dd3a00fcec,\"'=cmd;"
                + " \"\"x\"\"\",1");
  }

  @Test
  void theRepeatedHourMayComeInTwoFiles() throws IOException {
    int file = 0;
    for (String hour : List.of("01", "02", "02", "03")) {
      write("f" + ++file + ".csv", DIFFERENCES, "A;2024-10-27 " + hour + ":00;" + 10 * file);
    }
    Run run = inMadrid(folder.resolve("f*.csv"));
    assertThat(run.sums("DAY")).containsExactly("2024-10-27T00:00=100");
    assertThat(run.err()).contains("repeated an hour", "f3.csv, line 2");
    assertThat(run.folder().resolve("rejected.csv")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-06-01T00:00:00.",
        "2024-06-01T00:00:00.000",
        "1717200000.",
        "1717200000123."
      })
  void consumptionWithinOneSecondIsNoDuplicate(String second) throws IOException {
    Path in = readings(DIFFERENCES, "A;" + second + "25;1", "A;" + second + "75;1");
    aggregate("--readings", in).refused("2 of 2 lines", "less than a second away");
  }

  @Test
  void aRegisterMayBeReadTwiceInASecond() throws IOException {
    Path in =
        readings(REGISTERS, "A;2024-06-01T00:00Z;1", "A;1717203600.25;8", "A;1717203600.75;8");
    assertThat(aggregate("--readings", in).sums("YEAR")).containsExactly("2024-01-01T00:00=7");
  }
}
