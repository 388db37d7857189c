package io.meterflow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.formats.Source;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.job.PlainLocalFileSystem;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Turns a fuzzer's bytes into the files and settings that the parsers take. */
final class Inputs {
  static final Configuration CONF = new Configuration();

  private static final CompressionCodecFactory CODECS = new CompressionCodecFactory(CONF);

  static {
    PlainLocalFileSystem.install(CONF);
  }

  /** A text file, and the settings to read it with. */
  record Configured(Source file, InputSettings settings) {}

  private Inputs() {}

  static Stream<byte[]> of(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8));
  }

  static FileStatus write(Path folder, String name, byte[] content) throws IOException {
    // A file that is emptied and written again is flushed to the disk, which takes long.
    Files.deleteIfExists(folder.resolve(name));
    Path file = Files.write(folder.resolve(name), content);
    return new FileStatus(
        content.length, false, 1, 0, 0, new org.apache.hadoop.fs.Path(file.toUri()));
  }

  /** The first line has settings, as time.marks=end&amp;decimal=comma. The rest is the file. */
  static Configured configured(Path folder, byte[] input) throws IOException {
    String first = new String(input, StandardCharsets.ISO_8859_1).split("\n", 2)[0];
    Settings given = Settings.DEFAULTS.with("meterflow.zone", "Europe/Madrid");
    for (String assignment : first.split("&")) {
      String[] parts = assignment.split("=", 2);
      given = parts.length == 2 ? given.with("input." + parts[0], parts[1]) : given;
    }
    InputSettings settings = InputSettings.from(given);
    byte[] content =
        Arrays.copyOfRange(input, Math.min(input.length, first.length() + 1), input.length);
    List<Source> tables =
        Source.in(write(folder, "M.csv", content), settings.encoding(), CODECS, CONF);
    if (tables.isEmpty()) {
      throw new BadInputException("The file has no table.");
    }
    return new Configured(tables.get(0), settings);
  }

  /** The length of pieces that cut a file in about three, at places that vary with the input. */
  static long pieceBytes(Source file) {
    return file.isSplittable() ? file.length() / 3 + file.length() % 7 + 1 : file.length();
  }

  /** Nothing if the parser refuses its input, which is the only way in which it may fail. */
  static <T> Optional<T> unlessRefused(Callable<T> parse) throws Exception {
    try {
      return Optional.of(parse.call());
    } catch (BadInputException refused) {
      assertThat(refused.getMessage()).isNotBlank().hasSizeLessThan(3000);
      return Optional.empty();
    }
  }
}
