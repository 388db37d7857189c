package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Leaks, gaps, names and the size of the report, in cases worked out by hand. */
class InsightsTest extends WithFiles {
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

  private static Stream<String> at(String serial, IntStream hours, double difference) {
    return hours.mapToObj(
        hour -> serial + ";" + START.plus(Duration.ofHours(hour)) + ";" + difference);
  }

  private Path readings(Stream<Stream<String>> meters) throws IOException {
    return readings(
        Stream.concat(Stream.of(DIFFERENCES), meters.flatMap(lines -> lines))
            .toArray(String[]::new));
  }

  @Test
  void aLeakLastsThreeDaysInStepsOfAtMostTwoHours() throws IOException {
    Path file =
        readings(
            Stream.of(
                at("exact", IntStream.rangeClosed(0, 72), 1),
                at("short", IntStream.rangeClosed(0, 71), 1),
                at("sparse", IntStream.rangeClosed(0, 50).map(step -> 2 * step), 3),
                at(
                    "holed",
                    IntStream.rangeClosed(0, 100).filter(hour -> hour != 50 && hour != 51),
                    1)));

    assertThat(aggregate("--readings", file).lines("leaks.csv"))
        .containsExactly(
            "exact,2024-01-01T00:00:00Z,2024-01-04T00:00:00Z,72,1,72",
            "sparse,2024-01-01T00:00:00Z,2024-01-05T04:00:00Z,100,1.5,150");
    assertThat(
            aggregate("--readings", file, "--from", "2024-01-05", "--to", "2024-01-05")
                .lines("leaks.csv"))
        .containsExactly("sparse,2024-01-01T00:00:00Z,2024-01-05T04:00:00Z,100,1.5,150");
    assertThat(
            aggregate("--readings", file, "meterflow.leak.hours=0")
                .succeeded()
                .folder()
                .resolve("leaks.csv"))
        .doesNotExist();
    aggregate("--readings", file, "meterflow.leak.hours=-1").refused("meterflow.leak.hours");
  }

  @Test
  void aGapIsLongerThanADayAndThanTwiceTheUsualStep() throws IOException {
    Path file =
        readings(
            Stream.of(
                at("early", IntStream.concat(IntStream.of(0), IntStream.rangeClosed(990, 1008)), 5),
                at("stopped", IntStream.range(0, 4), 1),
                at("weekly", IntStream.of(0, 168, 504, 672, 840), 1)));

    assertThat(aggregate("--readings", file).lines("gaps.csv"))
        .containsExactly(
            "early,2024-01-01T00:00:00Z,2024-02-11T06:00:00Z,5", "stopped,2024-01-01T03:00:00Z,,");
  }

  @Test
  void namesCanBeKeptOutOfEveryFile() throws IOException {
    Path file = readings(Stream.of(at("A", IntStream.range(0, 100), 1)));
    Path users = write("users.csv", "A;secret-key;secret-name");
    assertThat(
            aggregate("--readings", file, "--users", users)
                .succeeded()
                .folder()
                .resolve("report.html"))
        .content()
        .contains("secret-name");

    Run run = aggregate("--readings", file, "--users", users, "meterflow.export.names=false");

    for (File written : run.succeeded().folder().toFile().listFiles()) {
      assertThat(written).content().doesNotContain("secret");
    }
  }

  @Test
  void theReportOfTwentyThousandGroupsStaysSmall() throws IOException {
    Path file =
        readings(
            IntStream.range(0, 20_000)
                .mapToObj(
                    meter ->
                        IntStream.range(0, meter < 2000 ? 80 : 1)
                            .boxed()
                            .flatMap(
                                step ->
                                    at(
                                        "M" + meter,
                                        IntStream.of(12 * step),
                                        1.2345 + meter + step))));
    Path groups =
        write(
            "groups.csv",
            IntStream.range(0, 20_000)
                .mapToObj(meter -> "SET;g" + (100_000 + meter) + ";;M" + meter + ";UTC")
                .toArray(String[]::new));

    Path report =
        aggregate("--readings", file, "--groups", groups, "--top", 1)
            .succeeded()
            .folder()
            .resolve("report.html");

    assertThat(Files.size(report)).isBetween(4_500_000L, 5_000_000L);
    assertThat(report).content().contains("\"full\":true", "\"groupCount\":20000");
  }

  @Test
  void ofAlicantesMetersOnlyA60Leaks() throws IOException {
    Path data = Run.CHECKOUT.resolveSibling("shared/data/meter-files/alicante-faults");
    assumeTrue(Files.isDirectory(data), "The real meter files are not beside the checkout");

    Run run =
        aggregate(
            "--readings",
            data.resolve("readings.csv"),
            "--config",
            data.resolve("settings.properties"));

    assertThat(run.records("leaks.csv"))
        .map(
            leak ->
                String.join(
                    " ",
                    leak.getField("serial"),
                    leak.getField("start").substring(0, 10),
                    leak.getField("hours")))
        .containsExactly("A60 2016-08-24 195", "A60 2016-09-01 983");
  }
}
