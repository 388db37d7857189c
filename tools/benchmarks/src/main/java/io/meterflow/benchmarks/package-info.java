/** Times Meterflow beside its peers, as whole processes on the same data. */
@NullMarked
package io.meterflow.benchmarks;

import org.jspecify.annotations.NullMarked;
