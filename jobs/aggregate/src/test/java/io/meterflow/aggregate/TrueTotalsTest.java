package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.meterflow.aggregate.files.CheckEstimatesCommand;
import io.meterflow.runtime.command.Commands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/**
 * Validation, spreading and estimates through the command. The expected values are model-labelled.
 */
class TrueTotalsTest extends WithFiles {
  private Run run(Path readings, Object... more) {
    return Run.of(
        folder.resolve("out"),
        "--readings",
        readings,
        "--zone",
        "Europe/Madrid",
        "--meter-days",
        "--meter-hours",
        List.of(more));
  }

  /** Hourly consumption from Monday 6 May 2024, of 1 an hour and 2 on Sundays. */
  private static Stream<String> hours(String serial, int days, IntPredicate sent) {
    return IntStream.range(0, 24 * days)
        .filter(hour -> sent.test(hour / 24))
        .mapToObj(
            hour ->
                serial
                    + ","
                    + LocalDateTime.of(2024, 5, 6, 0, 0).plusHours(hour)
                    + ","
                    + (hour / 24 % 7 == 6 ? 2 : 1));
  }

  private Path consumption(Stream<String> lines) throws IOException {
    return readings(
        Stream.concat(Stream.of("serial,time,consumption"), lines).toArray(String[]::new));
  }

  @Test
  void theManualsMeterHasTheManualsNumbers() throws IOException {
    Run run = run(Run.CHECKOUT.resolve("examples/one-meter.csv"));

    String manual = Files.readString(Run.CHECKOUT.resolve("docs/validation.md"));
    assertThat(manual)
        .contains(String.join("\n", run.wholeLines("set-aside.csv")))
        .contains(String.join("\n", run.wholeLines("meter-days.csv")))
        .contains(String.join("\n", run.wholeLines("meter-hours.csv").subList(24, 48)));
  }

  @Test
  void aBucketWithOnlyMissingHasNoTotalAndNoRanks() throws IOException {
    Run run = run(consumption(hours("A", 3, day -> day != 1)));

    assertThat(run.wholeLines("aggregates.csv"))
        .contains("UTILITY,all,,DAY,2024-05-07T00:00,0,,,0,,1,0,24,0,")
        .contains("UTILITY,all,,WEEK,2024-05-06T00:00,48,48,48,1,48,1,0,24,0,");
    assertThat(run.wholeLines("meter-days.csv")).contains("A,2024-05-07,,0,24,0");
    assertThat(run.wholeLines("meter-hours.csv")).contains("A,2024-05-07T03:00,,0,1,0");
    assertThat(run.wholeLines("rankings.csv")).noneMatch(line -> line.contains("2024-05-07"));
    assertThat(run.wholeLines("night-flow.csv")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aSilenceEndsWithTheLastDayThatHalfOfTheMetersHave(int reducers) throws IOException {
    Stream<String> lines =
        Stream.of(
                hours("A", 2, day -> true), hours("B", 4, day -> true), hours("C", 6, day -> true))
            .flatMap(each -> each);

    Run run =
        run(
            consumption(lines),
            "--to",
            "2030-01-01",
            "mapreduce.job.reduces=" + reducers,
            "mapreduce.input.fileinputformat.split.maxsize=3000");

    assertThat(run.wholeLines("meter-days.csv"))
        .filteredOn(line -> line.contains(",,"))
        .containsExactly("A,2024-05-08,,0,24,0", "A,2024-05-09,,0,24,0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-05-21",
        "Holidays of 2024\n\nday;name\n21.05.2024;Fiesta\n;\n",
        "name,date\r\n\"May, 21\",5/21/2024\r\n"
      })
  void aHolidayCountsAsASunday(String holidays) throws IOException {
    Run run =
        run(
            consumption(hours("A", 18, day -> day != 15)),
            "--holidays",
            write("holidays.csv", holidays),
            "meterflow.estimate.method=like-days");

    assertThat(run.wholeLines("meter-days.csv")).contains("A,2024-05-21,,0,48,0");
  }

  @Test
  void holidaysThatAreAmbiguousOrMistypedAreRefused() throws IOException {
    Path readings = consumption(hours("A", 1, day -> true));

    run(readings, "--holidays", write("holidays.csv", "01/05/2024")).refused("day or month");
    run(readings, "--holidays", write("holidays.csv", "2024-05-01", "2024-13-01"))
        .refused("line 2", "not a day");
  }

  @Test
  void aPeriodIsSpreadBetweenItsEnds() throws IOException {
    Path readings =
        readings("serial,start,end,consumption", "A,2024-05-06 22:30,2024-05-07 00:30,8");

    for (String marks : List.of("start", "end")) {
      assertThat(run(readings, "input.time.marks=" + marks).wholeLines("meter-hours.csv"))
          .map(line -> line.substring(2, 20))
          .startsWith("2024-05-06T22:00,2", "2024-05-06T23:00,4", "2024-05-07T00:00,2");
    }
  }

  @Test
  void anEstimateCountsUntilAnActualValueComesFromAnyFile() throws IOException {
    String header = "serial,time,consumption,quality";
    Path first =
        write(
            "1.csv",
            header,
            "A,2024-05-06 21:00,1,A",
            "A,2024-05-06 22:00,2,E52",
            "A,2024-05-06 23:00,4,Actual");
    Path later =
        write("2.csv", header, "A,2024-05-06 21:00,90,Estimated", "A,2024-05-06 23:00,70,invalid");

    Run run = Run.of(folder.resolve("out"), "--readings", first, later, "--meter-days");

    assertThat(run.wholeLines("meter-days.csv")).containsExactly("A,2024-05-06,7,2,0,0");
    assertThat(run.wholeLines("rankings.csv"))
        .contains("UTILITY,all,,DAY,2024-05-06T00:00,top,1,A,,,7,2");
    assertThat(run.counts()).containsExactly(5, 3, 1, 1, 0, 0);
  }

  @Test
  void aRunWarnsWhenItSetsMuchAside() throws IOException {
    Run run =
        run(
            consumption(
                Stream.concat(
                    hours("A", 2, day -> true),
                    Stream.of("B,2024-05-06 00:00,2", "B,2024-05-06 01:00,-999"))));

    assertThat(run.succeeded().err())
        .contains("1 of 50 values", "over 1%", "over a fifth", "(1 of 2)");
    assertThat(run.wholeLines("set-aside.csv"))
        .containsExactly("B,2024-05-06T01:00:00+02:00,-999,error code");
  }

  @ParameterizedTest
  @CsvSource({
    "swiss-homes.csv.gz, Europe/Zurich, 0.90, 1.03",
    "italian-districts.csv.gz, Europe/Rome, 1.10, 1.10"
  })
  void estimatesOfRealFleetsBeatTheIndustrys(String file, String zone, double mean, double worst) {
    Path data = Run.CHECKOUT.resolveSibling("shared/data/fleets").resolve(file);
    assumeTrue(Files.exists(data), "The real fleets are not beside the checkout");
    StringWriter out = new StringWriter();

    int status =
        Commands.run(
            new CommandLine(new CheckEstimatesCommand()).setOut(new PrintWriter(out)),
            "--readings",
            data.toString(),
            "--zone",
            zone);

    DoubleSummaryStatistics ratios =
        out.toString()
            .lines()
            .filter(line -> line.contains("%"))
            .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
            .summaryStatistics();
    assertThat(status).isZero();
    assertThat(ratios.getCount()).isEqualTo(6);
    assertThat(ratios.getAverage()).isLessThanOrEqualTo(mean);
    assertThat(ratios.getMax()).isLessThanOrEqualTo(worst);
  }
}
