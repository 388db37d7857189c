package io.meterflow.readings.formats;

import static io.meterflow.readings.formats.Tables.gzip;
import static io.meterflow.readings.formats.Tables.rows;
import static io.meterflow.readings.formats.Tables.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.meterflow.runtime.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A packed file of two parts gives the rows of both or is refused, wherever it is damaged. */
class DamagedFilesTest {
  private static final String FIRST = "serial,time,consumption\nM1,2024-01-01 10:00,1.5\n";
  private static final String SECOND = "M2,2024-01-01 10:00,2\n";
  private static final List<String> ROWS = (FIRST + SECOND).lines().toList();

  /** With other first bytes, a file is not taken for a zip, and its columns are refused later. */
  private static final int MARK_BYTES = 4;

  /** What is done with the bytes after they are damaged. */
  interface Wrapping {
    byte[] around(byte[] bytes) throws IOException;
  }

  @TempDir Path folder;

  static Stream<Arguments> files() throws IOException {
    Wrapping none = bytes -> bytes;
    Wrapping zipped = bytes -> zip("a.gz", bytes);
    byte[] nothing = {};
    return Stream.of(
        arguments("a.gz", gzip(FIRST), gzip(SECOND), none),
        arguments("a.bz2", bzip2(FIRST), bzip2(SECOND), none),
        arguments("gzip.zip", gzip(FIRST), gzip(SECOND), zipped),
        arguments("a.zip", zip("1.csv", FIRST, "2.csv", SECOND), nothing, none));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void loseNoRows(String name, byte[] first, byte[] second, Wrapping wrapping) throws IOException {
    byte[] whole = ArrayUtils.addAll(first, second);
    assertThat(rows(Files.write(folder.resolve(name), wrapping.around(whole)))).isEqualTo(ROWS);
    for (int at = MARK_BYTES; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      requireWholeOrRefused("byte " + at + " of " + name, wrapping.around(damaged));
      // Cut between two streams, a file is sound.
      if (at != first.length) {
        requireWholeOrRefused(at + " bytes of " + name, wrapping.around(Arrays.copyOf(whole, at)));
      }
    }
  }

  private void requireWholeOrRefused(String name, byte[] bytes) throws IOException {
    try {
      assertThat(rows(Files.write(folder.resolve(name), bytes)))
          .as(name)
          .containsExactlyInAnyOrderElementsOf(ROWS);
    } catch (BadInputException refused) {
      assertThat(refused).hasMessageContaining(name);
    }
  }

  private static byte[] bzip2(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(bytes, 1)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
