/** A meter's values as the store keeps them, and what a delivery makes of those. */
@NullMarked
package io.meterflow.engine.history;

import org.jspecify.annotations.NullMarked;
