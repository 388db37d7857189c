/**
 * Reading and writing many cells: through the region servers, or around them with a snapshot and
 * HFiles.
 */
@NullMarked
package io.meterflow.tables.bulk;

import org.jspecify.annotations.NullMarked;
