package io.meterflow.runtime.job;

import static io.meterflow.runtime.job.MappedFile.WINDOW_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappedFileTest {
  private final Random random = new Random(9);
  private final byte[] content = new byte[2 * WINDOW_BYTES + 1234];
  private java.nio.file.Path file;

  @BeforeEach
  void write(@TempDir java.nio.file.Path folder) throws IOException {
    random.nextBytes(content);
    file = Files.write(folder.resolve("large"), content);
  }

  @Test
  void readsTheSameBytesInOrderAndAfterAnySeek() throws IOException {
    try (MappedFile in = new MappedFile(file.toFile())) {
      assertThat(Arrays.mismatch(in.readAllBytes(), content)).isEqualTo(-1);
      for (int round = 0; round < 200; round++) {
        int from =
            round % 2 == 0 ? random.nextInt(content.length) : WINDOW_BYTES - random.nextInt(50);
        in.seek(from);
        assertThat(in.readNBytes(100))
            .isEqualTo(Arrays.copyOfRange(content, from, Math.min(content.length, from + 100)));
      }
      in.seek(content.length + 5L);
      assertThat(in.read()).isEqualTo(-1);
    }
  }

  @Test
  void followsAFileThatGrowsOrShrinks() throws IOException {
    try (MappedFile in = new MappedFile(file.toFile());
        FileChannel change = FileChannel.open(file, StandardOpenOption.APPEND)) {
      in.seek(content.length);
      assertThat(in.read()).isEqualTo(-1);
      change.write(ByteBuffer.wrap(new byte[] {7}));
      assertThat(in.read()).isEqualTo(7);
      change.truncate(10);
      in.seek(0);
      assertThat(in.readAllBytes()).hasSize(10);
    }
  }

  @Test
  void aFileThatIsCutUnderTheWindowFailsTheRead() throws IOException {
    try (MappedFile in = new MappedFile(file.toFile());
        FileChannel change = FileChannel.open(file, StandardOpenOption.WRITE)) {
      assertThat(in.readNBytes(100)).hasSize(100);
      change.truncate(200);
      assertThatThrownBy(in::readAllBytes)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("shorter");
    }
  }

  @Test
  void aClosedFileRefusesToRead() throws IOException {
    MappedFile in = new MappedFile(file.toFile());
    in.close();
    assertThatThrownBy(in::read).isInstanceOf(IOException.class);
  }
}
