/** What ingest and aggregation work out. It needs no table or job, so its tests are quick. */
@NullMarked
package io.meterflow.engine;

import org.jspecify.annotations.NullMarked;
