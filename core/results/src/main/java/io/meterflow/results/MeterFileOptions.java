package io.meterflow.results;

import io.meterflow.runtime.settings.Settings;
import picocli.CommandLine.Option;

/** The options that add each meter's own totals to a folder of results. */
public final class MeterFileOptions {
  @Option(
      names = "--meter-days",
      order = 20,
      description = "Also write each meter's total for each day.")
  private boolean days;

  @Option(
      names = "--meter-hours",
      order = 21,
      description = "Also write each meter's total for each hour.")
  private boolean hours;

  public boolean any() {
    return days || hours;
  }

  public Settings applyTo(Settings settings) {
    return settings
        .withOption("meterflow.export.meter-days", days ? "true" : null)
        .withOption("meterflow.export.meter-hours", hours ? "true" : null);
  }
}
