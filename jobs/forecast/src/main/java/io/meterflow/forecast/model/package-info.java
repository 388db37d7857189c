/** How forecasts and their bands are made, in plain Java. */
@NullMarked
package io.meterflow.forecast.model;

import org.jspecify.annotations.NullMarked;
