package io.meterflow.runtime.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvRowsTest {
  @ParameterizedTest
  @CsvSource({
    "0,0",
    "-0.0,0",
    "-0.0000001,0",
    "1e-6,0.000001",
    "0.1234565001,0.123457",
    "-12.5,-12.5",
    "0.9999999,1",
    "1e7,10000000",
    "123456789012.1,123456789012.1",
    "1e21,1000000000000000000000"
  })
  void writesPlainDecimals(double value, String text) {
    assertThat(PlainDecimal.format(value)).isEqualTo(text);
  }

  @Test
  void keepsTextAsText() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvRows rows = new CsvRows(bytes)) {
      rows.text("=1+1", "@x", "-y", "a,\"b\"\nc", "", "Zoë").number(-1).endRow();
    }
    assertThat(bytes.toString(UTF_8)).isEqualTo("'=1+1,'@x,'-y,\"a,\"\"b\"\"\nc\",,Zoë,-1\n");
  }
}
