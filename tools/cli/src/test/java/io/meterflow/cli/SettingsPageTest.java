package io.meterflow.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Makes docs/settings.md from conf/meterflow.properties, which is where the code takes its
 * defaults.
 */
class SettingsPageTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));
  private static final String HEADING = "## ";
  private static final String COMMENT = "# ";

  @Test
  void thePageIsWhatTheSettingsFileSays() throws IOException {
    Path page = CHECKOUT.resolve("docs/settings.md");
    String old = Files.readString(page);
    String fresh =
        old.substring(0, firstHeading(old))
            + tables(Files.readString(CHECKOUT.resolve("conf/meterflow.properties")));
    Path draft = Files.writeString(CHECKOUT.resolve("tools/cli/target/settings.md"), fresh);
    assertThat(old)
        .withFailMessage("The settings have changed. Copy %s to %s.", draft, page)
        .isEqualTo(fresh);
  }

  /**
   * A paragraph of the file is a heading, a remark, or a comment with the settings that it
   * describes.
   */
  private static String tables(String file) {
    StringBuilder page = new StringBuilder();
    boolean inTable = false;
    for (String paragraph : file.substring(firstHeading(file)).strip().split("\n\n")) {
      List<String> entries =
          paragraph
              .lines()
              .filter(line -> line.matches("#[a-z].*"))
              .map(line -> "`" + line.substring(1) + "`")
              .toList();
      if (entries.isEmpty()) {
        page.append('\n')
            .append(paragraph.startsWith(HEADING) ? paragraph : prose(paragraph))
            .append('\n');
      } else {
        page.append(inTable ? "" : "\n| setting and default | meaning |\n|---|---|\n");
        page.append(
            "| "
                + String.join("<br>", entries)
                + " | "
                + prose(paragraph).replace("|", "\\|")
                + " |\n");
      }
      inTable = !entries.isEmpty();
    }
    return page.toString();
  }

  private static String prose(String paragraph) {
    return paragraph
        .lines()
        .filter(line -> line.startsWith(COMMENT))
        .map(line -> line.substring(COMMENT.length()))
        .collect(joining(" "))
        .replaceAll("[*<]", "\\\\$0");
  }

  private static int firstHeading(String text) {
    return text.indexOf("\n" + HEADING);
  }
}
