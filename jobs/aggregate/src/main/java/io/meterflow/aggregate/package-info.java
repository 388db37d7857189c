/** The main job: totals and rankings for each group of meters, from the hour to the year. */
@NullMarked
package io.meterflow.aggregate;

import org.jspecify.annotations.NullMarked;
