package io.meterflow.engine.plan;

import java.time.ZoneId;

/**
 * A way to total a meter's days. Each has day totals of its own.
 *
 * @param asDaiad whether it counts as DAIAD's job does, in float32 differences
 */
public record View(ZoneId zone, boolean asDaiad) {}
