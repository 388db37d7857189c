/** Writes the rows of an aggregate table to a folder of results. */
@NullMarked
package io.meterflow.export;

import org.jspecify.annotations.NullMarked;
