/** The Oozie server, and the jobs of one root on it. */
@NullMarked
package io.meterflow.operations.oozie;

import org.jspecify.annotations.NullMarked;
