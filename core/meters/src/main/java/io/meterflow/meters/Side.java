package io.meterflow.meters;

import java.util.List;

/** The two ends of a ranking. */
public enum Side {
  TOP,
  BOTTOM;

  public static final List<Side> BOTH = List.of(values());
}
