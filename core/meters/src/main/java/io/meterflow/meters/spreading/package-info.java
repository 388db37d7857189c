/** Books a meter's consumption to the hours in which it was used, and estimates what is missing. */
@NullMarked
package io.meterflow.meters.spreading;

import org.jspecify.annotations.NullMarked;
