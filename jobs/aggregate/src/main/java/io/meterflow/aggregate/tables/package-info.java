/** Aggregation from a table of readings to a table of aggregates, redoing only what has changed. */
@NullMarked
package io.meterflow.aggregate.tables;

import org.jspecify.annotations.NullMarked;
