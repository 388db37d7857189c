package io.meterflow.phasor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.meterflow.phasor.points.Metadata;
import io.meterflow.phasor.points.Point;
import io.meterflow.phasor.points.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Archives that openPDC's own engine wrote. They are not the project's to share, so this is skipped
 * without them.
 */
class ReferenceArchivesTest {
  private static final Path DATA = PhasorRun.CHECKOUT.resolveSibling("shared/data/openpdc");

  @TempDir Path out;

  @BeforeEach
  void needsTheFiles() {
    assumeTrue(Files.isDirectory(DATA), "The openPDC archives are not beside the checkout");
  }

  private static Path folder(String name) {
    return DATA.resolve("reference").resolve(name);
  }

  /** The engine holds back each point's last sample. */
  private static List<Sample> measured(String folder) throws IOException {
    if (folder.startsWith("tva")) {
      List<String> rows = PhasorRun.rows(DATA.resolve("real/tva-frequency-1603.csv"));
      return Sample.series(
          1603,
          Instant.parse("2008-06-02T20:15:15Z").toEpochMilli(),
          rows.size() - 1,
          i -> Float.parseFloat(rows.get(i)));
    }
    List<String> rows = PhasorRun.rows(DATA.resolve("real/shelby-pmu-2007.csv"));
    List<Sample> samples = new ArrayList<>();
    for (int point = 1; point <= 12; point++) {
      for (String row : rows.subList(0, rows.size() - 1)) {
        String[] cells = row.split(",");
        samples.add(
            new Sample(point, Long.parseLong(cells[1]), 29, Float.parseFloat(cells[point + 1])));
      }
    }
    return samples;
  }

  @ParameterizedTest
  @CsvSource({
    "shelby-8k,8192,11664",
    "shelby-1k-rolling,1024,11664",
    "shelby-10k-padded,10240,11664",
    "tva-frequency,8192,145341"
  })
  void givesTheMeasuredValuesAtAnySplitSize(String name, int block, int records) throws Exception {
    List<Sample> expected = measured(name);
    assertThat(expected).hasSize(records);
    for (long split :
        new long[] {block * 2L, block * 2L - 1, block * 2L + 1, block * 5L / 2, 1 << 30}) {
      assertThat(
              Formats.read(Formats.conf(folder(name), split)).stream()
                  .sorted(Sample.ORDER)
                  .toList())
          .isEqualTo(expected);
    }
    assertThat(
            Formats.readWithMapred(Formats.conf(folder(name), block)).stream()
                .sorted(Sample.ORDER)
                .toList())
        .isEqualTo(expected);
  }

  @Test
  void countsTheRollingFolder() throws IOException {
    PhasorRun.phasor("count", folder("shelby-1k-rolling"), "--out", out).succeeded();
    assertThat(Files.readAllLines(out.resolve("part-r-00000")))
        .isEqualTo(IntStream.rangeClosed(1, 12).mapToObj(id -> id + "\t972").toList());
  }

  @Test
  void theThreeKindsOfMetadataAgree() throws IOException {
    Configuration conf = new Configuration();
    List<Map<Integer, Point>> tables = new ArrayList<>();
    for (String name :
        List.of(
            "shelby-8k/ppa_dbase.dat", "shelby-1k-rolling/ppa_dbase.dat2", "shelby-points.csv")) {
      tables.add(
          Metadata.read(
              FileSystem.getLocal(conf)
                  .getFileStatus(new org.apache.hadoop.fs.Path(folder(name).toUri())),
              UTF_8,
              conf));
    }
    assertThat(tables.get(0))
        .hasSize(12)
        .containsEntry(4, new Point(4, "SHELBY-PA1:VH", Signal.ANGLE, 30, true))
        .isEqualTo(tables.get(1));
    assertThat(tables.get(2).values().stream().map(point -> point.withRate(30)))
        .containsExactlyElementsOf(tables.get(0).values());
  }

  @Test
  void findsTheDipOfTheTvaHour(@TempDir Path folder) throws IOException {
    Path points =
        Files.writeString(
            folder.resolve("points.csv"), "point_id,name,signal_type\n1603,TVA,FREQ\n");
    PhasorRun.phasor(
            "stats",
            folder("tva-frequency"),
            "--metadata",
            points,
            "--out",
            out,
            "meterflow.phasor.frequency.least-ms=0")
        .succeeded();
    List<String> blocks = PhasorRun.rows(out.resolve("blocks.csv"));
    assertThat(blocks).hasSize(2);
    assertThat(blocks.get(0))
        .startsWith("1603,TVA,2008-06-02T20:00:00Z,80550,80550,")
        .endsWith(",0.745833");
    assertThat(blocks.get(1))
        .startsWith("1603,TVA,2008-06-02T21:00:00Z,64791,64791,59.842,60.003,");
    List<String> events = PhasorRun.rows(out.resolve("events.csv"));
    assertThat(events)
        .allMatch(event -> event.contains("low-frequency"))
        .anyMatch(event -> event.endsWith(",59.842"));
    assertThat(events.stream().mapToInt(event -> Integer.parseInt(event.split(",")[6])).sum())
        .isEqualTo(1714);
  }
}
