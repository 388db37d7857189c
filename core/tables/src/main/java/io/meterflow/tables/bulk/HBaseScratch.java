package io.meterflow.tables.bulk;

import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Scratch;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run's scratch on the file system of HBase's own files, for HFiles and restored snapshots. */
public final class HBaseScratch implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(HBaseScratch.class);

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
  public static void clearAbandoned(Configuration conf) {
    try {
      if (isAvailable(conf)) {
        Scratch.clearAbandoned(root(conf), conf);
      }
    } catch (IOException | RuntimeException | LinkageError unreachable) {
      LOG.info(
          "Cannot reach the file system of HBase, so no run has left files there", unreachable);
    }
  }

  static Path hbaseRoot(Configuration conf) {
    return new Path(conf.get(HConstants.HBASE_DIR));
  }

  private static Path root(Configuration conf) throws IOException {
    return Scratch.rootOn(hbaseRoot(conf).getFileSystem(conf));
  }

  /**
   * Whether HBase must copy the files of a folder: HDFS moves none into or out of an encryption
   * zone.
   */
  static boolean needsCopy(Path folder, Configuration conf) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    return fs.getFileStatus(folder).isEncrypted()
        || fs.getFileStatus(hbaseRoot(conf)).isEncrypted();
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
