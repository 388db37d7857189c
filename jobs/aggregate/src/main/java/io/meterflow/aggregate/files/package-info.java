/** Aggregation from files to a folder. */
@NullMarked
package io.meterflow.aggregate.files;

import org.jspecify.annotations.NullMarked;
