package io.meterflow.runtime;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;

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

  /**
   * Whether a kind of file system renames a folder, and replaces a file, in one step. Object stores
   * copy a folder file by file, and viewfs removes a file before it puts another in its place.
   */
  public static boolean areAtomic(URI fileSystem) {
    return Set.of("file", "hdfs", "webhdfs", "swebhdfs").contains(fileSystem.getScheme());
  }

  /**
   * Moves a file over another, or anything to a name that is free. It takes one step where {@link
   * #areAtomic} says so.
   */
  public static void replace(FileSystem fs, Path from, Path to) throws IOException {
    // FileContext has this rename too, but opens a connection of its own, as the process's user.
    if (UserPaths.isLocal(fs.makeQualified(to))) {
      if (!fs.rename(from, to)) {
        throw failure(from, to);
      }
    } else if (fs instanceof DistributedFileSystem hdfs) {
      hdfs.rename(from, to, Options.Rename.OVERWRITE);
    } else if (fs instanceof WebHdfsFileSystem web) {
      web.rename(from, to, Options.Rename.OVERWRITE);
    } else {
      if (fs.getFileStatus(from).isFile()) {
        fs.delete(to, false);
      }
      move(fs, from, to);
    }
  }

  private static IOException failure(Path from, Path to) {
    return new IOException("Cannot rename " + UserPaths.show(from) + " to " + UserPaths.show(to));
  }
}
