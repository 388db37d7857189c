/** What runs in the sandbox's own JVMs, whose class path has no other Meterflow code. */
@NullMarked
package io.meterflow.sandbox.server;

import org.jspecify.annotations.NullMarked;
