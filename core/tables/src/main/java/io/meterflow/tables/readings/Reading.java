package io.meterflow.tables.readings;

/**
 * A reading as the tables hold it.
 *
 * @param register NaN if the meter gave none
 * @param difference NaN if the reading is set aside
 */
public record Reading(long time, double register, float difference) {}
