package io.meterflow.phasor;

import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.phasor.points.Dbase;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private Path archive(String name, List<Sample> samples) throws IOException {
    return new TestArchive().series(samples).write(folder.resolve("in").resolve(name));
  }

  private Path points(String rows) throws IOException {
    return Files.writeString(
        folder.resolve("points.csv"), "point_id,name,signal_type,rate\n" + rows);
  }

  @Test
  void generatedArchivesHaveTheirPlantedEvents() throws IOException {
    Path in = folder.resolve("in");
    PhasorRun.phasor(
            "generate",
            "--out",
            in,
            "--duration",
            "10m",
            "--file-mib",
            1,
            "--nominal",
            50,
            "--rate",
            25)
        .succeeded();
    assertThat(in.toFile().list()).hasSize(4).contains("ppa_dbase.dat2");
    PhasorRun run =
        PhasorRun.phasor("stats", in, "--points", "pmu1:freq,4", "--out", out()).succeeded();
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).startsWith("Read 29,900 samples of 2 points. Wrote 2 rows and ");
    assertThat(PhasorRun.rows(out().resolve("events.csv")))
        .contains("4,PMU1:VPHA1,gap,2024-03-01T00:00:59.960Z,2024-03-01T00:01:02.000Z,2.04,0,")
        .anyMatch(row -> row.startsWith("1,PMU1:FREQ,flat-line,2024-03-01T00:01:30.000Z,"))
        .anyMatch(
            row -> row.matches("1,PMU1:FREQ,low-frequency,2024-03-01T00:08:3.*,49\\.[89]\\d*"));
  }

  @Test
  void anglesHaveACircularMeanAndSilentPointsHaveRows() throws IOException {
    Path in = archive("a.d", Sample.series(1, Sample.NOON, 300, i -> i % 2 == 0 ? 179 : -179));
    PhasorRun.phasor(
            "stats",
            in,
            "--metadata",
            points("1,=bus,VPHA,\n2,dead,FREQ,30\n"),
            "--block",
            "1d",
            "--from",
            "2024-03-01",
            "--to",
            "2024-03-01",
            "--out",
            out())
        .succeeded();
    assertThat(Files.readAllLines(out().resolve("blocks.csv")))
        .containsExactly(
            "point_id,name,block,samples,good,min,max,mean,stddev,completeness",
            "1,'=bus,2024-03-01T00:00:00Z,300,300,-179,179,180,1.000025,0.000116",
            "2,dead,2024-03-01T00:00:00Z,0,0,,,,,0");
    assertThat(PhasorRun.rows(out().resolve("events.csv")))
        .hasSize(3)
        .endsWith("2,dead,gap,2024-03-01T00:00:00.000Z,2024-03-02T00:00:00.000Z,86400,0,");
  }

  @Test
  void aSampleWithAWrongClockCostsOneRow() throws IOException {
    archive("a.d", Sample.series(1, Sample.NOON, 30, i -> i));
    Path in =
        archive(
                "b.d",
                List.of(new Sample(1, Instant.parse("1999-01-01T00:00:00Z").toEpochMilli(), 29, 1)))
            .getParent();
    assertThat(PhasorRun.phasor("stats", in, "--block", "1s", "--out", out()).succeeded().err())
        .contains("No metadata describes point 1");
    assertThat(PhasorRun.rows(out().resolve("blocks.csv")))
        .hasSize(2)
        .endsWith("1,,2024-03-01T12:00:00Z,30,30,0,29,14.5,8.655441,1");
  }

  @Test
  void aPeriodWithNoArchiveGivesEmptyFiles() throws IOException {
    Path in = archive("a.d", Sample.series(1, Sample.NOON, 30, i -> i));
    assertThat(
            PhasorRun.phasor("stats", in, "--from", "2025-01-01", "--out", out()).succeeded().err())
        .contains("no sample");
    assertThat(PhasorRun.rows(out().resolve("blocks.csv"))).isEmpty();
  }

  @Test
  void countTakesTheArgumentsOfTheOldSampleJob() throws IOException {
    archive("a.d", Sample.series(1, Sample.NOON, 300, i -> i));
    Path in = archive("b.d", Sample.series(2, Sample.NOON, 7, i -> 0)).getParent();
    PhasorRun.of(new CountCommand(), "-m", 2, "-r", 2, in, out()).succeeded();
    assertThat(out().resolve("part-r-00000")).hasContent("2\t7");
    assertThat(out().resolve("part-r-00001")).hasContent("1\t300");
  }

  @Test
  void dumpWritesValuesAsTheyWereMeasured() throws IOException {
    float[] values = {59.842f, -1.5e-7f, 3e9f, Float.NaN, 0, 1};
    Path in = archive("a.d", Sample.series(1, Sample.NOON, values.length, i -> values[i]));
    assertThat(
            PhasorRun.phasor(
                    "dump",
                    in,
                    "--metadata",
                    points("1,\"a,b\"\n"),
                    "--to",
                    "2024-03-01T13:00:00.166+01:00")
                .succeeded()
                .out())
        .isEqualTo(
            """
            point_id,name,time,value,quality
            1,"a,b",2024-03-01T12:00:00.000Z,59.842,29
            1,"a,b",2024-03-01T12:00:00.033Z,-0.00000015,29
            1,"a,b",2024-03-01T12:00:00.066Z,3000000000,29
            1,"a,b",2024-03-01T12:00:00.100Z,NaN,29
            1,"a,b",2024-03-01T12:00:00.133Z,0,29
            """);
  }

  @Test
  void damageThatOnlyATaskMeetsIsNamedAndLeavesNoOutput() throws IOException {
    byte[] bytes = new TestArchive().series(Sample.series(1, Sample.NOON, 300, i -> i)).bytes(true);
    bytes[2 * TestArchive.BLOCK + 3] = -1;
    PhasorRun.phasor("count", Files.write(folder.resolve("bad.d"), bytes), "--out", out())
        .refused("bad.d", "byte 2,048");
    assertThat(folder.toFile().list()).containsExactly("bad.d");
  }

  @ParameterizedTest
  @CsvSource({
    "--block,1w,1w",
    "--block,0s,0s",
    "--points,0,point ID",
    "--points,9-2,point ID",
    "--points,nobody,No point is named",
    "--from,1/3/2024,2008-06-02",
    "--to,1960-01-01,no time",
    "--metadata,absent.csv,no such file",
    "--block=1h,meterflow.phasor.frequency.nominal-hz=55,50 or 60",
    "--block=1h,meterflow.phasor.good-qualities=32,0 to 31"
  })
  void wrongOptionsAreRefused(String option, String value, String cause) throws IOException {
    PhasorRun.phasor(
            "stats",
            archive("a.d", Sample.series(1, Sample.NOON, 3, i -> i)),
            "--out",
            out(),
            option,
            value)
        .refused(cause);
  }

  @Test
  void twoHistoriansAreNotMixedUp() throws IOException {
    for (String historian : List.of("ppa", "stat")) {
      Path archive =
          archive(
              historian + "_archive.d",
              Sample.series(historian.equals("ppa") ? 2 : 1, Sample.NOON, 1, i -> i));
      try (OutputStream file =
          Files.newOutputStream(archive.resolveSibling(historian + "_dbase.dat2"))) {
        Dbase.writeCount(file, 1);
        Dbase.writePoint(file, 1, historian + "-one", "FREQ", 30);
      }
    }
    PhasorRun.phasor("stats", folder.resolve("in"), "--out", out())
        .refused("stat_dbase.dat2", "ppa-one");
    assertThat(PhasorRun.phasor("dump", folder.resolve("in/stat_*")).succeeded().out())
        .hasLineCount(2)
        .contains("stat-one");
  }

  @Test
  void theAnalysisInTheDocsCompilesAndSeesSamplesInOrder() throws Exception {
    String source =
        Files.readString(PhasorRun.CHECKOUT.resolve("docs/phasor.md"))
            .split("```java\n")[1]
            .split("```")[0];
    assertThat(source.lines()).hasSizeLessThan(30);
    Path file = Files.writeString(folder.resolve("LargestStep.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", file.toString()))
        .isZero();
    // Only the two files together, in time order, have steps of 1 and one of 6.
    List<Sample> ramp = Sample.series(5, Sample.NOON, 600, i -> i < 450 ? i : i + 5);
    archive("a.d", IntStream.range(0, 600).filter(i -> i % 2 == 1).mapToObj(ramp::get).toList());
    archive(
        "b.d",
        IntStream.range(0, 600).filter(i -> i % 2 == 0 || i < 40).mapToObj(ramp::get).toList());
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(loader);
      Object analysis = loader.loadClass("LargestStep").getConstructor().newInstance();
      assertThat(
              PhasorRun.of(analysis, folder.resolve("in"), "--block", "10s", "--out", out())
                  .succeeded()
                  .out())
          .startsWith("Read 600 samples of 1 point.");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
    assertThat(Files.readAllLines(out().resolve("results.csv")))
        .containsExactly(
            "point_id,name,block,largest_step",
            "5,,2024-03-01T12:00:00Z,1",
            "5,,2024-03-01T12:00:10Z,6");
  }

  @Test
  void aCommandReplacesOnlyItsOwnOutput() {
    Path in = folder.resolve("in");
    PhasorRun.phasor("generate", "--out", in, "--duration", "1m", "--file-mib", 1).succeeded();
    PhasorRun.phasor("dump", in, "--points", 1, "--out", out()).succeeded();
    PhasorRun.phasor("dump", in, "--points", 2, "--out", out()).succeeded();
    for (String other : List.of("stats", "count")) {
      PhasorRun.phasor(other, in, "--out", out()).refused("the output of meterflow phasor dump");
    }
    assertThat(out().resolve("samples.csv")).exists();
  }

  @Test
  void aSampleThatWasStoredLateCountsBeforeTheEndOfThePeriod() throws IOException {
    Path in =
        new TestArchive()
            .block(1, List.of(new Sample(1, Sample.NOON, 29, 1)))
            .block(
                1,
                List.of(
                    new Sample(1, Sample.NOON + 20_000, 29, 5),
                    new Sample(1, Sample.NOON + 2000, 29, 99)))
            .write(folder.resolve("a.d"));
    PhasorRun.phasor("stats", in, "--block", "10s", "--to", "2024-03-01T12:00:10Z", "--out", out())
        .succeeded();
    assertThat(PhasorRun.rows(out().resolve("blocks.csv")))
        .singleElement()
        .asString()
        .startsWith("1,,2024-03-01T12:00:00Z,2,2,1,99,50,");
  }

  @Test
  void twoHistoriansMayNotShareAWantedId() throws IOException {
    archive("ppa_archive.d", Sample.series(1, Sample.NOON, 1, i -> 60));
    archive("stat_archive_1.d", Sample.series(1, Sample.NOON, 1, i -> 50));
    Path in = archive("stat_archive_2.d", Sample.series(2, Sample.NOON, 1, i -> 7)).getParent();
    PhasorRun.phasor("stats", in, "--points", 1, "--out", out())
        .refused("ppa and stat", "point 1", "ppa_*");
    assertThat(PhasorRun.phasor("dump", in, "--points", 2).succeeded().out()).hasLineCount(2);
  }

  @Test
  void aCompressedArchiveIsRefusedUnlessItIsAlsoThereUnpacked() throws IOException {
    Path in = archive("a.d", Sample.series(1, Sample.NOON, 1, i -> 60)).getParent();
    Files.createFile(in.resolve("a.d.gz"));
    assertThat(PhasorRun.phasor("dump", in).succeeded().out()).hasLineCount(2);
    Files.createFile(in.resolve("b.d.gz"));
    PhasorRun.phasor("dump", in).refused("b.d.gz", "Unpack it");
    assertThat(PhasorRun.phasor("dump", in.resolve("*.d")).succeeded().out()).hasLineCount(2);
  }
}
