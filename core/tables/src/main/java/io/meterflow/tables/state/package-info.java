/**
 * Meterflow's own table beside a table of readings: the lock, kept totals, and what each run has
 * seen.
 */
@NullMarked
package io.meterflow.tables.state;

import org.jspecify.annotations.NullMarked;
