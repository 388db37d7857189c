package io.meterflow.ftpgateway.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.PropertyText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.function.Function;
import org.apache.commons.io.input.BOMInputStream;

/** A file of key=value lines. */
record KeyFile(Path path, String text) {
  static final int MOST_BYTES = 4 << 20;

  static KeyFile read(Path path) {
    try (InputStream in = BOMInputStream.builder().setPath(path).get()) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw wrong(path, "it is larger than the limit of 4 MiB");
      }
      return new KeyFile(path, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException notText) {
      throw wrong(path, "it is not UTF-8 text. Save it as that");
    } catch (IOException unreadable) {
      throw wrong(path, Files.exists(path) ? "it is not a readable file" : "there is no such file");
    }
  }

  /** The values, with no space around them. */
  SortedMap<String, String> entries() {
    try {
      SortedMap<String, String> entries = PropertyText.parse(text);
      entries.replaceAll((key, value) -> value.strip());
      return entries;
    } catch (IOException | IllegalArgumentException badEscape) {
      throw wrong("a backslash starts a faulty escape. Write a backslash as two");
    }
  }

  /** Parses a value. The parser's IllegalArgumentException says what would be right. */
  <T> T parse(String key, String value, Function<String, T> parser) {
    try {
      return parser.apply(value);
    } catch (IllegalArgumentException invalid) {
      throw wrong(key + " is " + BadInputException.quote(value) + ": " + invalid.getMessage());
    }
  }

  BadInputException wrong(String cause) {
    return wrong(path, cause);
  }

  private static BadInputException wrong(Path path, String cause) {
    return new BadInputException("Cannot use " + path + ": " + cause + ".");
  }
}
