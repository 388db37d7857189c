package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual in step with the code. */
class ManualTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final Pattern ENTRY = Pattern.compile("(?m)^#([a-z][\\w.-]+)=");
  private static final Pattern MENTION =
      Pattern.compile("`((?:meterflow|input)\\.[a-z][\\w.-]*\\w)[`=]");
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]+)");

  private static List<Path> files(String ending, String... folders) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> all = Files.walk(CHECKOUT.resolve(folder))) {
        all.filter(file -> CHECKOUT.relativize(file).toString().matches(ending))
            .forEach(found::add);
      }
    }
    return found;
  }

  private static List<String> matches(Pattern pattern, Path file) throws IOException {
    return pattern.matcher(Files.readString(file)).results().map(match -> match.group(1)).toList();
  }

  private static List<String> settings() throws IOException {
    return matches(ENTRY, CHECKOUT.resolve("conf/meterflow.properties"));
  }

  static List<Path> pages() throws IOException {
    return files(".*\\.md", "docs", "README.md", "CHANGELOG.md");
  }

  /** The other direction needs no test: code that reads an unlisted setting throws. */
  @Test
  void theCodeReadsEveryListedSetting() throws IOException {
    StringBuilder source = new StringBuilder();
    for (Path file : files(".*/src/main/.*\\.java", "core", "jobs", "pipeline", "tools")) {
      source.append(Files.readString(file));
    }
    // Some keys are made of a prefix and a name.
    assertThat(settings())
        .isNotEmpty()
        .allMatch(
            key ->
                Stream.concat(Stream.of(key), prefixes(key))
                    .anyMatch(text -> source.indexOf('"' + text + '"') >= 0));
  }

  private static Stream<String> prefixes(String key) {
    return IntStream.range(key.indexOf('.') + 1, key.length())
        .filter(at -> key.charAt(at) == '.')
        .mapToObj(at -> key.substring(0, at + 1));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPageNamesOnlySettingsAndFilesThatExist(Path page) throws IOException {
    assertThat(matches(MENTION, page))
        // The last two are parameters of the launcher for DAIAD's scheduler.
        .filteredOn(name -> !name.matches(".*\\.(log|properties)|meterflow(\\.java)?\\.home"))
        .isSubsetOf(settings());
    assertThat(matches(LINK, page))
        .allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
  }
}
