/** Writes what was delivered to the store into DAIAD's tables. */
@NullMarked
package io.meterflow.daiad.mirror;

import org.jspecify.annotations.NullMarked;
