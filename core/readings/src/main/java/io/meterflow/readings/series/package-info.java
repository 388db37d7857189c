/** Packs readings by meter, and makes one series of a meter's readings from all files. */
@NullMarked
package io.meterflow.readings.series;

import org.jspecify.annotations.NullMarked;
