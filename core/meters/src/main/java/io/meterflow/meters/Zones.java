package io.meterflow.meters;

import java.time.DateTimeException;
import java.time.ZoneId;

/** Finds time zones by name. */
public final class Zones {
  public static final ZoneId UTC = ZoneId.of("UTC");

  private Zones() {}

  /** The zone of that name, in any letter case. */
  public static ZoneId parse(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException unknown) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(name::equalsIgnoreCase)
          .findAny()
          .map(ZoneId::of)
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "unknown time zone '" + name + "'. Use a name such as Europe/Madrid or UTC",
                      unknown));
    }
  }
}
