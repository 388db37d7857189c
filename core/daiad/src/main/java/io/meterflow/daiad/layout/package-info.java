/** The bytes of DAIAD's tables of readings. */
@NullMarked
package io.meterflow.daiad.layout;

import org.jspecify.annotations.NullMarked;
