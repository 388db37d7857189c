package io.meterflow.meters;

/**
 * Which of a meter's series a value belongs to.
 *
 * @param register its name, such as a tariff or an OBIS code; empty for a meter that has one
 */
public record Channel(Direction direction, String register) {
  public static final Channel MAIN = new Channel(Direction.IMPORT, "");

  /** The store keeps it by ordinal. */
  public enum Direction {
    IMPORT,
    EXPORT
  }
}
