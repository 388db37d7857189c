/** Invented fleets of meters, for trying Meterflow and for its benchmark. */
@NullMarked
package io.meterflow.cli.sample;

import org.jspecify.annotations.NullMarked;
