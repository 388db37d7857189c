package io.meterflow.runtime;

import java.io.IOException;

/**
 * Why a run was interrupted by its own guard, such as its lock. The guard throws it as it closes,
 * so it is suppressed by whatever the interruption caused, and says more than that does.
 */
public final class RunAborted extends IOException {
  public RunAborted(String message) {
    super(message);
  }
}
