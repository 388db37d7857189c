package io.meterflow.aggregate.tables;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.runtime.settings.Settings;
import java.util.Optional;

/**
 * What the user asked of a run on tables. Paths are as they were typed.
 *
 * @param days the days to read again whether or not they have changed
 * @param allowEmpty whether a day whose raw rows are gone loses its totals and rows
 * @param prune whether the rows of groups that are not in the groups file are removed
 */
public record TableRequest(
    Dataset dataset,
    String groups,
    Optional<String> users,
    Optional<DayRange> days,
    boolean allowEmpty,
    boolean prune,
    Settings settings) {}
