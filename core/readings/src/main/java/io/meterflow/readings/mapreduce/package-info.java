/**
 * The reader as parts of a MapReduce job: an input format, a reducer's helpers and their findings.
 */
@NullMarked
package io.meterflow.readings.mapreduce;

import org.jspecify.annotations.NullMarked;
