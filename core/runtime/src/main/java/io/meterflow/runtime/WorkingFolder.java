package io.meterflow.runtime;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A folder of this process's own, which goes when it is closed or the process ends. */
public final class WorkingFolder implements AutoCloseable {
  /** The renames that put a draft in its place. */
  @FunctionalInterface
  public interface Commit {
    void run() throws IOException;
  }

  /** Readings tell when people are at home, so other users may not look. */
  public static final FsPermission PRIVATE = FsPermission.createImmutable((short) 0700);

  private static final String DRAFT = ".draft-";

  /** Hadoop makes a removed folder again for the next file, but never makes this file. */
  private static final String SEAL = "seal";

  private final FileSystem fs;
  private final Claim claim;

  private WorkingFolder(FileSystem fs, Path parent, String prefix) throws IOException {
    this.fs = fs;
    claim = Claim.folder(fs, parent, prefix);
    try {
      if (!fs.mkdirs(path())) {
        throw new AccessDeniedException(
            null, null, "cannot create a folder in " + UserPaths.show(parent));
      }
      fs.create(new Path(claim.path(), SEAL)).close();
    } catch (IOException | RuntimeException failure) {
      claim.close();
      throw failure;
    }
  }

  /** A missing parent is made private too: a task that is being stopped may make this one again. */
  public static WorkingFolder scratch(FileSystem fs, Path parent, String prefix)
      throws IOException {
    if (!fs.exists(parent)) {
      fs.mkdirs(parent, PRIVATE);
    }
    return new WorkingFolder(fs, parent, prefix);
  }

  /**
   * One that is to be renamed into its place, with the usual permissions. Until then it lies inside
   * a private folder.
   */
  public static WorkingFolder draft(FileSystem fs, Path parent) throws IOException {
    return draft(fs, parent, DRAFT);
  }

  /** It first clears away the drafts of dead processes, which may be what fills the disk. */
  public static WorkingFolder draft(FileSystem fs, Path parent, String prefix) throws IOException {
    OwnedPaths.abandoned(fs, parent, prefix).forEach(stale -> remove(fs, stale));
    return new WorkingFolder(fs, parent, prefix);
  }

  /** The seal goes first, in case the owner was only asleep. */
  public static void remove(FileSystem fs, OwnedPaths.Abandoned folder) {
    OwnedPaths.removeQuietly(fs, new Path(folder.path(), SEAL));
    OwnedPaths.removeQuietly(fs, folder.path());
  }

  public Path path() {
    return new Path(claim.path(), "work");
  }

  /** Throws if the folder was removed at some time, so that it may lack files. */
  public void requireWhole() throws IOException {
    if (!fs.exists(new Path(claim.path(), SEAL))) {
      throw new IOException(
          "The working folder "
              + UserPaths.show(claim.path())
              + " was removed during the run. Run the command again.");
    }
  }

  /** Commits a folder that is whole. A process that is asked to end waits for that. */
  public void commit(Commit renames) throws IOException {
    synchronized (claim) {
      requireWhole();
      renames.run();
    }
  }

  @Override
  public void close() {
    claim.close();
  }
}
