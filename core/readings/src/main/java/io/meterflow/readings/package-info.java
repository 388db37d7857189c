/** Reading files of meter readings: the settings and counts that all steps share. */
@NullMarked
package io.meterflow.readings;

import org.jspecify.annotations.NullMarked;
