/** The bytes of DAIAD's aggregate tables. */
@NullMarked
package io.meterflow.tables.aggregates;

import org.jspecify.annotations.NullMarked;
