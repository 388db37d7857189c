package io.meterflow.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.runtime.command.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class UsageTest {
  private static final String DAY_AND_NIGHT = "band,from,to\nday,07:30,19:30\nnight,,";

  @TempDir Path folder;

  private final StringWriter err = new StringWriter();

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text + "\n");
  }

  /** Values of the meter A from the start of March 2024 on. */
  private Path readings(String column, int minutes, int count, IntFunction<Object> value)
      throws IOException {
    return write(
        "readings.csv",
        "serial,time,"
            + column
            + "\n"
            + IntStream.range(0, count)
                .filter(at -> !value.apply(at).equals(""))
                .mapToObj(
                    at ->
                        "A,"
                            + Instant.parse("2024-03-01T00:00:00Z").plusSeconds(60L * minutes * at)
                            + ","
                            + value.apply(at))
                .collect(Collectors.joining("\n")));
  }

  private int run(Path readings, Object... more) {
    return Commands.run(
        new CommandLine(new UsageCommand())
            .setOut(new PrintWriter(new StringWriter()))
            .setErr(new PrintWriter(err)),
        Stream.concat(
                Stream.of("--readings", readings, "--out", folder.resolve("out")), Stream.of(more))
            .map(Object::toString)
            .toArray(String[]::new));
  }

  /** From the column from on. */
  private List<String> usage(Path readings, Object... more) throws IOException {
    assertThat(run(readings, more)).as(err::toString).isZero();
    return Files.readAllLines(folder.resolve("out/usage.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", 3)[2].replace("2024-", ""))
        .toList();
  }

  @Test
  void aPeakIsTheRateOfAWindowOnTheClock() throws IOException {
    Path fives = readings("consumption (kWh)", 5, 288, at -> at >= 121 && at <= 123 ? 4 : 1);
    assertThat(usage(fives)).containsExactly("03-01,03-31,all,297,0,0,0,36,03-01T10:00:00Z,,,kWh");
    assertThat(usage(fives, "--peak-minutes", 60))
        .singleElement()
        .asString()
        .contains(",21,03-01T10:00:00Z,");
    assertThat(err.toString()).contains("do not reach 2024-03-02 to 2024-03-31");
  }

  @Test
  void aPeakNeverComesFromAnEstimate() throws IOException {
    Path gap =
        readings(
            "register",
            60,
            73,
            at -> at > 30 && at < 36 ? "" : 1000 + at + (at >= 36 ? 300 : 0) + (at > 50 ? 2 : 0));
    assertThat(usage(gap))
        .containsExactly("03-01,03-31,all,374,306,0,0,3,03-03T02:00:00Z,1000,1374,");
  }

  @Test
  void anHourIsSharedAtABandsEdgeAndADayIsEstimatedInBoth() throws IOException {
    Path tariff = write("tariff.csv", DAY_AND_NIGHT);
    assertThat(usage(readings("consumption", 60, 24, at -> at == 7 ? 10 : 2), "--tariff", tariff))
        .containsExactly(
            "03-01,03-31,all,56,0,0,0,10,03-01T07:00:00Z,,,",
            "03-01,03-31,day,28,0,0,0,2,03-01T08:00:00Z,,,",
            "03-01,03-31,night,28,0,0,0,2,03-01T00:00:00Z,,,");
    assertThat(usage(readings("register", 1440, 4, at -> 500 + 48 * at), "--tariff", tariff))
        .containsExactly(
            "03-01,03-31,all,144,0,0,0,2,03-01T00:00:00Z,500,644,",
            "03-01,03-31,day,72,72,0,0,,,,,",
            "03-01,03-31,night,72,72,0,0,,,,,");
  }

  @Test
  void theRegisterIsInterpolatedAtAPeriodsEdge() throws IOException {
    Path noon = readings("register", 720, 8, at -> at % 2 == 0 ? "" : 500 + 24 * at);
    assertThat(usage(noon, "--cycle-day", 3))
        .map(row -> row.replaceAll(",0,\\d+,0,2,[^,]*", ""))
        .containsExactly("02-03,03-02,all,72,524,596,", "03-03,04-02,all,72,596,668,");
  }

  @Test
  void aListedPeriodEndsWithItsUserAndIsNeverLeftOut() throws IOException {
    List<String> rows =
        usage(
            readings("register", 1440, 21, at -> 500 + 24 * at),
            "--periods",
            write(
                "periods.csv", "serial;from;to\nA;02.03.2024;14.03.2024\nB;02.03.2024;14.03.2024"),
            "--users",
            write("users.csv", "serial,user_key,username,to\nA,k1,u1,2024-03-09"));
    assertThat(rows)
        .map(row -> row.replaceAll(",0,0,0,.*", ""))
        .containsExactly("03-02,03-09,all,192", "03-10,03-14,all,120", "03-02,03-14,all,");
    assertThat(err.toString()).contains("no readings", "B");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "P,,weekday,,|00:00 on a Saturday in January",
        "P,13,,,|line 2: '13' names no months",
        "P,,workdays,,|line 2: 'workdays' names no days",
        "P,,,25:00,|line 2: '25:00' is no time",
        "P,nov-sep,,,|in October",
        "all,,,,|other than all",
      })
  void aTariffThatLeavesDoubtIsRefused(String row, String cause) throws IOException {
    assertThat(
            run(
                readings("register", 60, 3, at -> at),
                "--tariff",
                write("tariff.csv", "band,months,days,from,to\n" + row)))
        .isEqualTo(2);
    assertThat(err.toString()).contains("tariff.csv", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"band,weekdays|P,mon|O,|'weekdays'", "band,days|O,|P,mon|'P' of"})
  void aTariffThatWouldMisplaceABandIsRefused(
      String header, String first, String second, String cause) throws IOException {
    Path tariff = write("tariff.csv", String.join("\n", header, first, second));
    assertThat(run(readings("consumption", 60, 24, at -> 1), "--tariff", tariff)).isEqualTo(2);
    assertThat(err.toString()).contains(cause);
  }

  @Test
  void aMeterWithOnlyWrongValuesHasARowWithNoTotal() throws IOException {
    Path meters = write("meters.csv", "serial,max_flow\nA,1");
    assertThat(usage(readings("consumption", 60, 24, at -> 5), "--meters", meters))
        .singleElement()
        .asString()
        .startsWith("03-01,03-31,all,,");
  }

  @Test
  void aSwapThatIsKnownOnlyByItsDayMakesNoPeak() throws IOException {
    Path meters =
        write("meters.csv", "serial,from,to,opening,closing\nA,,2024-03-02,,560\nA,2024-03-03,,0,");
    assertThat(
            usage(
                readings("register", 1440, 6, at -> at < 3 ? 500 + 24 * at : 24 * at - 60),
                "--meters",
                meters))
        .singleElement()
        .asString()
        .matches("03-01,03-31,all,120,\\d+,0,0,1,.*");
  }

  @Test
  void movingInAndOutAreAUsersDays() throws IOException {
    Path users =
        write(
            "users.csv", "serial,user_key,username,move_in,move_out\nA,k,u,2024-03-10,2024-03-15");
    usage(readings("register", 1440, 21, at -> 500 + 24 * at), "--users", users);
    assertThat(folder.resolve("out/usage.csv"))
        .content()
        .contains("A,k,2024-03-10,2024-03-15,all,144,");
  }

  @Test
  void aMeterWithTwoUsersAndNoDaysIsNotBilled() throws IOException {
    Path readings = readings("register", 1440, 3, at -> 500 + 24 * at);
    assertThat(run(readings, "--users", write("users.csv", "A;k1;ann\nA;k2;bob"))).isEqualTo(2);
    assertThat(err.toString()).contains("no days, to 'A'", "from and to");
    usage(readings, "--users", write("users.csv", "A;k1;ann\nA;k1;anne"));
    assertThat(folder.resolve("out/usage.csv")).content().contains("A,k1,");
  }
}
