package io.meterflow.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PropertyTextTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a", "b", "t", "u", "1", "=", ":", " ", "\t", "\f", "\n", "\r\n", "\r", "\\", "\\\\",
            "#", "!", ",", "$", "${a}", "include", "\\u00e9", "é", "😀", "\u2028", "\u0085",
            "\u2003", "\013", "\0", "\"")
        .list()
        .ofMaxSize(16)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 20_000)
  void aFileMeansWhatItMeansToJava(@ForAll("texts") String text) throws IOException {
    // A line of nothing but a backslash continues nothing, and Java's own versions differ on it.
    String file = text.replaceAll("(?<![^\r\n])[ \t\f]*+\\\\(?![^\r\n])", "");
    Properties java = new Properties();
    try {
      java.load(new StringReader(file));
    } catch (IllegalArgumentException faultyEscape) {
      assertThatThrownBy(() -> PropertyText.parse(file)).isInstanceOf(faultyEscape.getClass());
      return;
    }
    assertThat(new HashMap<Object, Object>(PropertyText.parse(file)))
        .isEqualTo(new HashMap<>(java));
  }

  @Property(seed = "1")
  void whatWasStoredIsReadUnchanged(@ForAll("texts") String key, @ForAll("texts") String value)
      throws IOException {
    Properties stored = new Properties();
    stored.put(key, value);
    StringWriter file = new StringWriter();
    stored.store(file, "A comment");
    assertThat(PropertyText.parse(file.toString())).isEqualTo(Map.of(key, value));
  }

  @Test
  void aVeryLongLineIsRead() throws IOException {
    String word = "x\\:".repeat(100_000);
    assertThat(PropertyText.parse(word + "=" + word)).containsValue("x:".repeat(100_000));
  }

  @Test
  void settingsAreNeitherInterpolatedNorSplitNorIncluded(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.properties"),
            """
            \uFEFFinput.serial=first
              input.serial = ${env:HOME}, ${sys:user.name}
            input.separator=\\t
            """);
    assertThat(Settings.DEFAULTS.withFile(file).all())
        .isEqualTo(
            Map.of("input.serial", "${env:HOME}, ${sys:user.name}", "input.separator", "\t"));

    Path including = Files.writeString(folder.resolve("b.properties"), "include=" + file);
    assertThatThrownBy(() -> Settings.DEFAULTS.withFile(including))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Unknown setting 'include'");
  }
}
