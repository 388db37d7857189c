/** The groups and users files. */
@NullMarked
package io.meterflow.readings.members;

import org.jspecify.annotations.NullMarked;
