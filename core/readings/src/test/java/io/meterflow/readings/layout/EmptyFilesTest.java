package io.meterflow.readings.layout;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmptyFilesTest {
  @ParameterizedTest
  @ValueSource(strings = {"", ";;", ",,", "\t\t", "||", "\"\",\"\""})
  void aSheetOfEmptyRowsIsEmptyWithAnySeparator(String row, @TempDir Path folder) {
    assertThatThrownBy(() -> Parsed.of(folder, (row + "\r\n").repeat(3))).hasMessage("empty");
  }
}
