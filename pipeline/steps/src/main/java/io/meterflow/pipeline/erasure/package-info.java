/** Erases a meter or a user from everything that Meterflow keeps. */
@NullMarked
package io.meterflow.pipeline.erasure;

import org.jspecify.annotations.NullMarked;
