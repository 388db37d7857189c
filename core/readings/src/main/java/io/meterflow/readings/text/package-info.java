/** Text files as rows of fields, whole or a piece at a time. */
@NullMarked
package io.meterflow.readings.text;

import org.jspecify.annotations.NullMarked;
