/**
 * The two steps that every source shares. A task that owns whole meters folds their totals into
 * partial statistics of groups, and a second job merges those.
 */
@NullMarked
package io.meterflow.aggregate.fold;

import org.jspecify.annotations.NullMarked;
