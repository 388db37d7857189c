package io.meterflow.meters;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of group that the DAIAD platform knows, in the order of the output. */
public enum GroupType {
  AREA,
  COMMONS,
  SEGMENT,
  SET,
  UTILITY;

  /** The type of that name, in any letter case. */
  public static Optional<GroupType> named(String name) {
    return Arrays.stream(values()).filter(type -> type.name().equalsIgnoreCase(name)).findAny();
  }
}
