package io.meterflow.runtime;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** Renames that fail aloud. Hadoop's return false, or put one folder inside the other. */
public final class Renames {
  private Renames() {}

  /** Moves a file or folder to a name that is free. */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    if (!fs.rename(from, to)) {
      throw failure(from, to);
    }
    // HDFS moves a folder into a target that another run has just put there.
    Path nested = UserPaths.child(to, from.getName());
    if (fs.getFileStatus(to).isDirectory() && fs.exists(nested)) {
      fs.rename(nested, from);
      throw new IOException("Another run published " + UserPaths.show(to) + " at the same moment");
    }
  }

  /** Moves a file over another in one step, or anything to a name that is free. */
  public static void replace(FileSystem fs, Path from, Path to) throws IOException {
    if (!UserPaths.isLocal(fs.makeQualified(to))) {
      FileUtil.rename(fs, from, to, Options.Rename.OVERWRITE);
    } else if (!fs.rename(from, to)) {
      // Locally, a plain rename replaces in one step and Hadoop's overwriting one takes two.
      throw failure(from, to);
    }
  }

  private static IOException failure(Path from, Path to) {
    return new IOException("Cannot rename " + UserPaths.show(from) + " to " + UserPaths.show(to));
  }
}
