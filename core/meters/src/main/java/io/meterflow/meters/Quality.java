package io.meterflow.meters;

import java.util.List;

/** What a value's sender says of it. The store keeps it by ordinal. */
public enum Quality {
  ACTUAL,
  SUBSTITUTED,
  ESTIMATED;

  public static final List<Quality> ALL = List.of(values());
}
