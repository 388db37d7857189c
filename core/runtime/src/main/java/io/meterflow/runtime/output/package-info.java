/** Writing result files and publishing a folder of them. */
@NullMarked
package io.meterflow.runtime.output;

import org.jspecify.annotations.NullMarked;
