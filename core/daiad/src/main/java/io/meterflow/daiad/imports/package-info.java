/** Reads what others have written to the table by time into the store. */
@NullMarked
package io.meterflow.daiad.imports;

import org.jspecify.annotations.NullMarked;
