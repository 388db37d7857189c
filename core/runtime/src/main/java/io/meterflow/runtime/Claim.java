package io.meterflow.runtime;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A path of this process's own. Its time is renewed, so that other hosts can tell that it is in
 * use, and it is removed when it is closed or the process is asked to end.
 */
final class Claim implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Claim.class);
  private static final long RENEWAL_SECONDS = OwnedPaths.LONGEST_SILENCE.toSeconds() / 12;
  private static final ScheduledExecutorService RENEWER =
      Executors.newSingleThreadScheduledExecutor(Background::daemon);

  private final FileSystem fs;
  private final Path path;
  private final Future<?> renewal;
  private final Cleanup cleanup;

  private Claim(FileSystem fs, Path parent, String prefix) {
    this.fs = fs;
    path = UserPaths.child(parent, OwnedPaths.newName(prefix));
    renewal =
        RENEWER.scheduleWithFixedDelay(
            this::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
    cleanup = new Cleanup(this::remove);
  }

  /** A claim on a new folder that only its owner may enter. */
  static Claim folder(FileSystem fs, Path parent, String prefix) throws IOException {
    Claim claim = new Claim(fs, parent, prefix);
    try {
      // HDFS would make a missing parent private too.
      if (!((fs.exists(parent) || fs.mkdirs(parent))
          && fs.mkdirs(claim.path, WorkingFolder.PRIVATE))) {
        throw new AccessDeniedException(
            null, null, "cannot create a folder in " + UserPaths.show(parent));
      }
      return claim;
    } catch (IOException | RuntimeException failure) {
      claim.close();
      throw failure;
    }
  }

  Path path() {
    return path;
  }

  private void renew() {
    try {
      fs.setTimes(path, System.currentTimeMillis(), -1);
    } catch (IOException failed) {
      LOG.warn("Cannot renew {}", path, failed);
    }
  }

  /** It waits for whoever holds this claim's monitor. */
  private synchronized void remove() {
    OwnedPaths.removeQuietly(fs, path);
  }

  @Override
  public void close() {
    renewal.cancel(false);
    cleanup.close();
  }
}
