package io.meterflow.runtime;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** An action that runs once: when it is closed, or when the process is asked to end. */
public final class Cleanup implements AutoCloseable {
  private static final AtomicInteger OPENED = new AtomicInteger();

  /** This is Hadoop's default, which it would parse its configuration again to look up. */
  private static final int MOST_SECONDS = 30;

  private final AtomicBoolean done = new AtomicBoolean();
  private final Runnable hook;

  public Cleanup(Runnable action) {
    hook =
        () -> {
          if (!done.getAndSet(true)) {
            action.run();
          }
        };
    // The newest runs first, as in nested try blocks, and all before Hadoop closes its file
    // systems.
    ShutdownHookManager.get()
        .addShutdownHook(
            hook,
            FileSystem.SHUTDOWN_HOOK_PRIORITY + OPENED.incrementAndGet(),
            MOST_SECONDS,
            TimeUnit.SECONDS);
  }

  /** Whether the process has been asked to end. */
  public static boolean isEnding() {
    return ShutdownHookManager.get().isShutdownInProgress();
  }

  @Override
  public void close() {
    if (!isEnding()) {
      hook.run();
      ShutdownHookManager.get().removeShutdownHook(hook);
    }
  }
}
