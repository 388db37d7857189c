/** The rules of metering in plain Java: calendars, groups, registers and statistics. */
@NullMarked
package io.meterflow.meters;

import org.jspecify.annotations.NullMarked;
