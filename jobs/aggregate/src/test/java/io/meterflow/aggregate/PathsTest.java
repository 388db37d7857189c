package io.meterflow.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths are text, and their order and nesting lose nothing. */
class PathsTest extends WithFiles {
  private static final String SEVEN = "2024-01-01T00:00=7";

  @ParameterizedTest
  @ValueSource(strings = {"o-${user.name}", "a,b", "[1] {a,b} * ? \\ #%41", "tab\tbell\u0007"})
  void inputAndOutputMayHaveAnyName(String name) throws IOException {
    Path in = write(name + ".csv", DIFFERENCES, "A;2024-06-01;7");
    assertThat(Run.of(folder.resolve(name), "--readings", in).sums("YEAR")).containsExactly(SEVEN);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(name, name + ".csv");
  }

  @Test
  void scratchIsRefusedWhereHadoopWouldMisreadItsPath() throws IOException {
    Path in = readings(DIFFERENCES, "A;2024-06-01;7");
    String scratch = "meterflow.scratch=" + folder;
    assertThat(aggregate("--readings", in, scratch + "/a*:").sums("YEAR")).containsExactly(SEVEN);

    aggregate("--readings", in, scratch + "/a,b").refused("comma", "meterflow.scratch");
    aggregate("--readings", in, scratch + "/${user.name}").refused("${", "meterflow.scratch");
  }

  @Test
  void anInputInsideTheOutputIsRefused() throws IOException {
    Path in = readings(DIFFERENCES, "A;2024-06-01;7");
    Path days = aggregate("--readings", in, "--meter-days").folder().resolve("meter-days.csv");
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), days);

    aggregate("--readings", days, "input.column.difference=total").refused("an input of this run");
    aggregate("--readings", link).refused("link.csv", "an input of this run");
    aggregate("--readings", in, "--users", days).refused("an input of this run");
    assertThat(days).exists();
  }

  @Test
  void theTenthFileIsLaterThanTheNinth() throws IOException {
    Path ninth = write("d9.csv", DIFFERENCES, "A;2024-06-01;1");
    Path tenth = write("d10.csv", DIFFERENCES, "A;2024-06-01;7");
    Run byName = aggregate("--readings", folder.resolve("d*.csv"));
    assertThat(byName.sums("YEAR")).containsExactly(SEVEN);
    assertThat(byName.err()).isEmpty();

    Run asAShellSorts = aggregate("--readings", tenth, ninth);
    assertThat(asAShellSorts.sums("YEAR")).containsExactly("2024-01-01T00:00=1");
    assertThat(asAShellSorts.err()).contains("d9.csv was given after", "in quotes");
  }
}
