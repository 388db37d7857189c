/** Meters' totals into their groups' statistics. */
@NullMarked
package io.meterflow.engine.fold;

import org.jspecify.annotations.NullMarked;
