/** Stands in for DAIAD's job: takes its parameters, stages its files, and aggregates its tables. */
@NullMarked
package io.meterflow.aggregate.daiad;

import org.jspecify.annotations.NullMarked;
