/** The steps that Oozie runs, each in a launcher of its own. Any of them may run twice. */
@NullMarked
package io.meterflow.pipeline.steps;

import org.jspecify.annotations.NullMarked;
