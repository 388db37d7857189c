/** How each day stands, from the records under the root and from Oozie. */
@NullMarked
package io.meterflow.operations.status;

import org.jspecify.annotations.NullMarked;
