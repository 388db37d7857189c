/** The adapter for DAIAD's tables of readings, which the platform writes too. */
@NullMarked
package io.meterflow.daiad;

import org.jspecify.annotations.NullMarked;
