package io.meterflow.tables.bulk;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Scratch;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;

/** A run's scratch on the file system of HBase's own files, for HFiles and restored snapshots. */
public final class HBaseScratch implements Closeable {
  private final WorkingFolder working;

  private HBaseScratch(WorkingFolder working) {
    this.working = working;
  }

  /** A client that is given only HBase's address does not know where its files are. */
  static boolean isAvailable(Configuration conf) {
    return Engine.isGiven(conf, HConstants.HBASE_DIR);
  }

  static HBaseScratch open(Configuration conf) throws IOException {
    if (!isAvailable(conf)) {
      throw new BadInputException(
          "meterflow.hbase.bulk=always needs hbase.rootdir. Set HBASE_CONF_DIR, or that key.");
    }
    return new HBaseScratch(Scratch.open(root(conf), conf));
  }

  /** For a run that takes over from a dead one, and may need no such folder itself. */
  public static void clearAbandoned(Configuration conf) throws IOException {
    if (isAvailable(conf)) {
      Scratch.clearAbandoned(root(conf), conf);
    }
  }

  private static Path root(Configuration conf) throws IOException {
    return Scratch.rootOn(new Path(conf.get(HConstants.HBASE_DIR)).getFileSystem(conf));
  }

  Path folder() {
    return working.path();
  }

  /** Throws if files went missing, since what was read or loaded may then be incomplete. */
  @Override
  public void close() throws IOException {
    try (working) {
      working.requireWhole();
    }
  }
}
