/** Tells a meter's wrong values from its right ones, and derives consumption from its registers. */
@NullMarked
package io.meterflow.meters.validation;

import org.jspecify.annotations.NullMarked;
