/** The commands that start, stop and look into the sandbox. */
@NullMarked
package io.meterflow.sandbox;

import org.jspecify.annotations.NullMarked;
