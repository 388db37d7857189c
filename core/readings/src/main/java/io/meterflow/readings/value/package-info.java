/** Numbers and times as they are spelled in files. */
@NullMarked
package io.meterflow.readings.value;

import org.jspecify.annotations.NullMarked;
