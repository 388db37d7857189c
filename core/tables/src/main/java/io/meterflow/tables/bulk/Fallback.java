package io.meterflow.tables.bulk;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Cleanup;
import io.meterflow.tables.TableSettings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Snapshots and HFiles only save time, and sites bar them in many ways: rights, encryption, a file
 * system that the client lacks. So any failure of theirs sends the work to the region servers.
 */
final class Fallback {
  private static final Logger LOG = LoggerFactory.getLogger(Fallback.class);

  private Fallback() {}

  /** Whether to go on through the region servers after a failure to do something. */
  static boolean allows(TableSettings settings, String attempt, Throwable failure) {
    boolean allowed =
        settings.bulk() == TableSettings.Bulk.AUTO
            && !(failure instanceof BadInputException)
            && !Thread.currentThread().isInterrupted()
            && !Cleanup.isEnding();
    if (allowed) {
      LOG.info("Cannot {}, so the run goes through the region servers", attempt, failure);
    }
    return allowed;
  }
}
