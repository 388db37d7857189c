/** The commands with which an operator deploys, feeds, schedules and watches the workflows. */
@NullMarked
package io.meterflow.operations;

import org.jspecify.annotations.NullMarked;
