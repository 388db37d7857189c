package io.meterflow.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedSearchTest {
  private static final LocalDate DAY = LocalDate.of(2024, 5, 2);
  private final Configuration conf = new Configuration();

  private static SavedSearch search(Object tree, String ready) {
    return SavedSearch.from(
        Settings.DEFAULTS.withAll(
            Map.of(
                "meterflow.finder.tree",
                tree.toString(),
                "meterflow.finder.spec",
                "{}",
                "meterflow.finder.ready",
                ready)));
  }

  @Test
  void aDayIsRefusedUntilItIsWhole(@TempDir Path tree) throws IOException {
    Path folder = Files.createDirectories(tree.resolve("2024/05/02"));
    assertThatThrownBy(() -> search(tree, "").requireReady(DAY, conf))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("/2024/05/02/_SUCCESS");
    search(tree, "yyyy/MM/dd").requireReady(DAY, conf);
    Files.createFile(folder.resolve("_SUCCESS"));
    search(tree, "").requireReady(DAY, conf);
  }

  @ParameterizedTest
  @CsvSource({
    "/dd, '', file:/dd/${YEAR}/${MONTH}/${DAY}/_SUCCESS",
    "/t/, year=yyyy/month=MM/day=dd/added, file:/t/year=${YEAR}/month=${MONTH}/day=${DAY}/added",
    "/t/*, /flags/yyyy-MM-dd.done, file:/flags/${YEAR}-${MONTH}-${DAY}.done"
  })
  void oozieGetsThePathAsATemplate(String tree, String ready, String template) throws IOException {
    assertThat(search(tree, ready).readyTemplate(conf)).isEqualTo(template);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/t/*", "/my tree", "/${root}"})
  void aPathThatOozieWouldMisreadIsRefused(String tree) {
    assertThatThrownBy(() -> search(tree, "").readyTemplate(conf))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("meterflow.finder.ready");
  }
}
