package io.meterflow.tables.bulk;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.snapshot.RestoreSnapshotHelper;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A snapshot of the table by time, which tasks read from its files. It lasts until it is closed.
 */
public final class Snapshot implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Snapshot.class);
  private static final String PREFIX = "meterflow-run-";
  private static final String NAME = "meterflow.internal.snapshot.name";
  private static final String FOLDER = "meterflow.internal.snapshot.folder";

  /** A snapshot, and the folder of links to its files. */
  record Restored(String name, Path folder) {}

  private final Tables tables;
  private final String name = OwnedPaths.newName(PREFIX);
  private @Nullable HBaseScratch scratch;

  private Snapshot(Tables tables) {
    this.tables = tables;
  }

  /**
   * Makes a job read through a snapshot, if the run is large and permissions allow. The caller
   * holds the table's lock.
   */
  public static Snapshot offerTo(
      Job job, Tables tables, ColumnFamilyDescriptor family, boolean large) throws IOException {
    Snapshot snapshot = new Snapshot(tables);
    TableSettings.Bulk bulk = tables.settings().bulk();
    // The files of a MOB family hold only pointers to some values.
    if (bulk.suits(large && HBaseScratch.isAvailable(job.getConfiguration()))
        && !family.isMobEnabled()) {
      try {
        snapshot.take(job);
      } catch (IOException refused) {
        snapshot.close();
        if (bulk == TableSettings.Bulk.ALWAYS) {
          throw refused;
        }
        LOG.info("Reading through the region servers, since a snapshot cannot be used", refused);
      }
    }
    return snapshot;
  }

  private void take(Job job) throws IOException {
    Configuration conf = job.getConfiguration();
    scratch = HBaseScratch.open(conf);
    removeAll(tables);
    try (Admin admin = tables.admin()) {
      admin.snapshot(name, tables.settings().byTime());
    }
    Path root = CommonFSUtils.getRootDir(conf);
    RestoreSnapshotHelper.copySnapshotForScanner(
        conf, root.getFileSystem(conf), root, scratch.folder(), name);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {root}, conf);
    conf.set(NAME, name);
    conf.set(FOLDER, scratch.folder().toString());
  }

  /** The snapshot that a task's job was given, if any. */
  static Optional<Restored> of(Configuration task) {
    return Optional.ofNullable(task.get(NAME))
        .map(name -> new Restored(name, new Path(task.get(FOLDER))));
  }

  /** Deletes every snapshot that a run took of this table. The caller holds the table's lock. */
  public static void removeAll(Tables tables) {
    remove(tables, PREFIX + ".*");
  }

  private static void remove(Tables tables, String names) {
    try (Admin admin = tables.admin()) {
      for (SnapshotDescription snapshot : admin.listSnapshots(Pattern.compile(names))) {
        if (snapshot.getTableName().equals(tables.settings().byTime())) {
          admin.deleteSnapshot(snapshot.getName());
        }
      }
    } catch (IOException failed) {
      LOG.warn("Cannot remove the snapshots of {}", tables.settings().byTime(), failed);
    }
  }

  /** Removes only its own, since the lock may have passed to another run. */
  @Override
  public void close() throws IOException {
    try (HBaseScratch used = scratch) {
      scratch = null;
      if (used != null) {
        remove(tables, name);
      }
    }
  }
}
