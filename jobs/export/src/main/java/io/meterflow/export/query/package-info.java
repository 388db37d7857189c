/** Prints one group's rows of an aggregate table. */
@NullMarked
package io.meterflow.export.query;

import org.jspecify.annotations.NullMarked;
