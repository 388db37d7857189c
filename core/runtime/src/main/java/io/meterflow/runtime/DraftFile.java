package io.meterflow.runtime;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file that is written in a hidden, private folder, and takes its place in one step once it is
 * complete.
 */
public final class DraftFile implements AutoCloseable {
  private static final String PREFIX = ".meterflow-draft-";

  private final FileSystem fs;
  private final Path target;
  private final Claim claim;

  private boolean keepsPermissions;

  public DraftFile(FileSystem fs, Path target) throws IOException {
    this.fs = fs;
    this.target = target;
    claim = Claim.folder(fs, target.getParent(), PREFIX);
  }

  /** Removes the drafts that dead processes left in a folder. */
  public static void clearAbandoned(FileSystem fs, Path folder) throws IOException {
    OwnedPaths.abandoned(fs, folder, PREFIX)
        .forEach(stale -> OwnedPaths.removeQuietly(fs, stale.path()));
  }

  public static boolean isDraft(String name) {
    return name.startsWith(PREFIX);
  }

  /** Starts the file. It gets the permissions of the one that it replaces. */
  public OutputStream create() throws IOException {
    keepsPermissions = true;
    Permissions.start(fs, target, path());
    return fs.create(path());
  }

  /** Where a caller writes the file that chooses the permissions itself. */
  public Path path() {
    return new Path(claim.path(), "file");
  }

  public void publish() throws IOException {
    if (keepsPermissions) {
      Permissions.keep(fs, target, path());
    }
    Renames.replace(fs, path(), target);
  }

  /** Removes the draft, unless it was published. */
  @Override
  public void close() {
    claim.close();
  }

  /** Puts some bytes in a file's place, whole or not at all. */
  public static void write(FileSystem fs, Path file, byte[] bytes) throws IOException {
    try (DraftFile draft = new DraftFile(fs, file)) {
      try (OutputStream out = draft.create()) {
        out.write(bytes);
      }
      draft.publish();
    }
  }
}
