package io.meterflow.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.settings.Settings;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DroppedSettingsTest {
  private final Console console =
      new Console(
          new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), false);

  @ParameterizedTest
  @CsvSource({
    "meterflow.booking, at-reading",
    "meterflow.estimate.method, like-days",
    "meterflow.unit, Wh",
    "meterflow.top, 3",
    "meterflow.forecast.daily, true",
    "meterflow.usage.cycle-day, 14",
    "input.scale, 0.001"
  })
  void aSettingThatDecidesStoredResultsGoesOnlyOnPurpose(String key, String value) {
    Map<String, String> last = DroppedSettings.guarded(Settings.DEFAULTS.with(key, value));

    assertThatThrownBy(
            () -> DroppedSettings.check("The last run", last, Settings.DEFAULTS, console))
        .hasMessageContaining("add " + key + "= to go back");
    DroppedSettings.check("The last run", last, Settings.DEFAULTS.with(key, ""), console);
    assertThat(console.warnings()).isEmpty();
  }

  @Test
  void anyOtherGoesWithAWarning() {
    DroppedSettings.check(
        "0.1.0-1", Map.of("meterflow.leak.hours", "30"), Settings.DEFAULTS, console);

    assertThat(console.warnings()).singleElement().asString().contains("meterflow.leak.hours");
  }
}
