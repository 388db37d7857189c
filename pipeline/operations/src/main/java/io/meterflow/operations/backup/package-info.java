/** Copies a pipeline's tables and root to a folder, and from there to an empty cluster. */
@NullMarked
package io.meterflow.operations.backup;

import org.jspecify.annotations.NullMarked;
