package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The column of the groups file that names groups for the report. */
class GroupNamesTest extends WithFiles {
  private Run run(String... groups) throws IOException {
    Path file = readings(DIFFERENCES, "A;2024-03-01T10:00Z;1", "B;2024-03-01T10:00Z;2");
    return aggregate("--readings", file, "--groups", write("groups.csv", groups)).succeeded();
  }

  private static String page(Run run) throws IOException {
    return Files.readString(run.folder().resolve("report.html"));
  }

  @Test
  void oneLineOfAGroupIsEnough() throws IOException {
    Run run =
        run(
            "Group name,type,group,area,serial,zone",
            ",SET,g,,A,UTC",
            "Old Town,SET,g,,B,UTC",
            "OLD\u00a0TOWN,SET,g,,C,UTC");

    assertThat(page(run)).contains("\"name\":\"Old Town\"");
  }

  @Test
  void aColumnOfCustomersNamesIsNotUsed() throws IOException {
    Run run =
        run(
            "type;group;area;serial;zone;name",
            "SET;g;;A;UTC;secret-1",
            "SET;g;;B;UTC;secret-2",
            "SET;h;;B;UTC;secret-2");

    assertThat(page(run))
        .contains("line 3: the group 'g' has another name")
        .doesNotContain("secret");
  }

  @Test
  void theColumnOfKeysMayBeCalledName() throws IOException {
    Run run = run("type;name;area;serial;zone", "SET;g;;A;UTC", "SET;h;;B;UTC");

    assertThat(run.wholeLines("aggregates.csv"))
        .anyMatch(line -> line.startsWith("SET,h,,DAY,2024-03-01T00:00,2,"));
  }
}
