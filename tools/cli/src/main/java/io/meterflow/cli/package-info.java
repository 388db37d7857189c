/** The entry point of {@code bin/meterflow}. */
@NullMarked
package io.meterflow.cli;

import org.jspecify.annotations.NullMarked;
