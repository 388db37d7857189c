/** The bytes of DAIAD's tables of readings, and the ways of reading them. */
@NullMarked
package io.meterflow.tables.readings;

import org.jspecify.annotations.NullMarked;
