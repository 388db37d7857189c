/** What every job needs around it. */
@NullMarked
package io.meterflow.runtime;

import org.jspecify.annotations.NullMarked;
