package io.meterflow.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.phasor.archive.Archive;
import io.meterflow.phasor.archive.ArchiveReader;
import io.meterflow.phasor.archive.ArchiveWriter;
import io.meterflow.phasor.archive.Format;
import io.meterflow.phasor.archive.Samples;
import io.meterflow.phasor.archive.Selection;
import io.meterflow.phasor.points.Rates;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** An openPDC archive is refused, or gives the same possible samples wherever it is cut. */
class ArchiveFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (int blocks = 1; blocks <= 3; blocks++) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      ArchiveWriter archive = new ArchiveWriter(file, 1);
      for (int point = 1; point <= blocks; point++) {
        Samples samples = new Samples();
        for (int frame = 0; frame < 34 * point; frame++) {
          samples.add(1_709_251_200_000L + frame * 1000L / 30, Format.GOOD, frame);
        }
        archive.add(point, samples);
      }
      archive.finish("ppa");
      seeds.add(file.toByteArray());
    }
    // The historian may pad an archive, and leave a second trailer at its end.
    byte[] plain = seeds.get(0);
    seeds.add(
        ByteBuffer.allocate(plain.length + 32)
            .put(plain)
            .put(plain, plain.length - 32, 32)
            .array());
    return seeds.stream();
  }

  @MethodSource("seeds")
  @FuzzTest
  void readsTheSameWhereverItIsCut(byte[] input) throws Exception {
    FileStatus file = Inputs.write(folder, "ppa_archive.d", input);
    assertThat(Inputs.unlessRefused(() -> read(file, 700)))
        .isEqualTo(Inputs.unlessRefused(() -> read(file, input.length)));
  }

  private static List<String> read(FileStatus file, long pieceBytes) throws IOException {
    Archive archive = Archive.inspect(file, Inputs.CONF);
    List<String> blocks = new ArrayList<>();
    try (ArchiveReader reader = ArchiveReader.open(archive, Inputs.CONF)) {
      for (long start = 0; start < archive.length(); start += pieceBytes) {
        for (var block = reader.blocks(Selection.ALL, start, start + pieceBytes); block.next(); ) {
          Samples samples = new Samples();
          reader.read(block.index(), samples);
          samples.settle();
          assertThat(samples.indexFrom(Format.EPOCH_MILLIS)).isZero();
          assertThat(samples.indexFrom(Format.END_MILLIS)).isEqualTo(samples.size());
          assertThat(Rates.measure(samples)).isBetween(0.0, (double) Rates.HIGHEST);
          blocks.add(block.index() + " " + block.point() + " " + samples.size());
        }
      }
    }
    return blocks;
  }
}
