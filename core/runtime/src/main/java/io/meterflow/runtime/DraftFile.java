package io.meterflow.runtime;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file that is written under a hidden name, and takes its own in one step once it is complete.
 */
public final class DraftFile implements AutoCloseable {
  private static final String PREFIX = ".meterflow-draft-";

  private final FileSystem fs;
  private final Path target;
  private final Claim claim;

  public DraftFile(FileSystem fs, Path target) {
    this.fs = fs;
    this.target = target;
    claim = new Claim(fs, target.getParent(), PREFIX);
  }

  /** Removes the drafts that dead processes left in a folder. */
  public static void clearAbandoned(FileSystem fs, Path folder) throws IOException {
    OwnedPaths.abandoned(fs, folder, PREFIX)
        .forEach(stale -> OwnedPaths.removeQuietly(fs, stale.path()));
  }

  public static boolean isDraft(String name) {
    return name.startsWith(PREFIX);
  }

  /** Where the caller writes the file. */
  public Path path() {
    return claim.path();
  }

  public void publish() throws IOException {
    Renames.replace(fs, path(), target);
  }

  /** Removes the draft, unless it was published. */
  @Override
  public void close() {
    claim.close();
  }
}
