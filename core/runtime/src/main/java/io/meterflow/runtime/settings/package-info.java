/** Settings: where they come from, and which ones exist. */
@NullMarked
package io.meterflow.runtime.settings;

import org.jspecify.annotations.NullMarked;
