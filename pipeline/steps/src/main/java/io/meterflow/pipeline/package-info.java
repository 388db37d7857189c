/** The workflows, and the folders under meterflow.root that their steps and the commands share. */
@NullMarked
package io.meterflow.pipeline;

import org.jspecify.annotations.NullMarked;
