/** Loads files of readings into the tables by time and by meter. */
@NullMarked
package io.meterflow.ingest;

import org.jspecify.annotations.NullMarked;
