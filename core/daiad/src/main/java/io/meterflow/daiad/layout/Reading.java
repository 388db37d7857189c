package io.meterflow.daiad.layout;

/**
 * A reading as the tables hold it.
 *
 * @param register NaN if the meter gave none
 * @param difference NaN if the reading is set aside
 */
public record Reading(long time, double register, float difference) {
  /** Says that the meter has no reading at a time. */
  public static Reading absent(long time) {
    return new Reading(time, Double.NaN, Float.NaN);
  }

  public boolean isAbsent() {
    return Double.isNaN(register) && Float.isNaN(difference);
  }
}
