/** Running MapReduce jobs, in process or on a cluster. */
@NullMarked
package io.meterflow.runtime.job;

import org.jspecify.annotations.NullMarked;
