/** The files of aggregates and rankings, whichever job writes them. */
@NullMarked
package io.meterflow.results;

import org.jspecify.annotations.NullMarked;
