package io.meterflow.phasor.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveLimitsTest {
  @TempDir Path folder;

  private Archive withBlockOf(int kib) throws IOException {
    Path file = folder.resolve("ppa_archive.d");
    Samples samples = new Samples();
    samples.add(Format.EPOCH_MILLIS + 1000, Format.GOOD, 50);
    try (OutputStream out = Files.newOutputStream(file)) {
      ArchiveWriter archive = new ArchiveWriter(out, kib);
      archive.add(1, samples);
      archive.finish("ppa");
    }
    Configuration conf = new Configuration();
    return ArchiveFiles.find(List.of(file.toString()), conf).inspect(conf).get(0);
  }

  @Test
  void aBlockMayHaveFourMebibytes() throws IOException {
    assertThat(withBlockOf(4096).blockBytes()).isEqualTo(4 << 20);
    assertThatThrownBy(() -> withBlockOf(4097))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the limit is 4,096");
  }
}
