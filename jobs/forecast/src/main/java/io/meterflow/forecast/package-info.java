/** The forecast job, on files and on the store. */
@NullMarked
package io.meterflow.forecast;

import org.jspecify.annotations.NullMarked;
