/** Finding the user's cluster, or the sandbox that stands in for one. */
@NullMarked
package io.meterflow.runtime.cluster;

import org.jspecify.annotations.NullMarked;
