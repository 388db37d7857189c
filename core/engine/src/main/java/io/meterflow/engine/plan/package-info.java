/** What an aggregation of the store must do, and the order in which it records that. */
@NullMarked
package io.meterflow.engine.plan;

import org.jspecify.annotations.NullMarked;
