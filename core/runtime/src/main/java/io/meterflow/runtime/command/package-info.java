/** What all commands share: settings on the command line, messages and the exit status. */
@NullMarked
package io.meterflow.runtime.command;

import org.jspecify.annotations.NullMarked;
