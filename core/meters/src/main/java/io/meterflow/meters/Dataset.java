package io.meterflow.meters;

import java.util.List;
import java.util.Locale;

/** What a series holds. Both kinds go through the same code. */
public enum Dataset {
  READINGS,
  FORECASTS;

  public static final List<Dataset> ALL = List.of(values());

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
