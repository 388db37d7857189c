/** Releases: jars, XML and settings that are uploaded together and never changed. */
@NullMarked
package io.meterflow.operations.release;

import org.jspecify.annotations.NullMarked;
