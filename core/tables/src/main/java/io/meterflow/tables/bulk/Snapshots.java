package io.meterflow.tables.bulk;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.snapshot.RestoreSnapshotHelper;
import org.apache.hadoop.hbase.util.CommonFSUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Snapshots of tables of readings, which tasks read from their files. They last until closed. */
public final class Snapshots implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);
  private static final String PREFIX = "meterflow-run-";
  private static final String NAME_OF = "meterflow.internal.snapshot.of.";
  private static final String FOLDER = "meterflow.internal.snapshot.folder";

  /** A snapshot, and the folder of links to its files. */
  record Restored(String name, Path folder) {}

  private final Tables tables;
  private final String stem = OwnedPaths.newName(PREFIX) + "-";
  private @Nullable HBaseScratch scratch;

  private Snapshots(Tables tables) {
    this.tables = tables;
  }

  /**
   * Makes a job read some tables through snapshots, if the run is large and permissions allow. The
   * caller holds their lock.
   */
  public static Snapshots offerTo(Job job, Tables tables, List<TableName> read, boolean large)
      throws IOException {
    Snapshots snapshots = new Snapshots(tables);
    TableSettings.Bulk bulk = tables.settings().bulk();
    if (!read.isEmpty() && bulk.suits(large && HBaseScratch.isAvailable(job.getConfiguration()))) {
      try {
        snapshots.take(job, read);
      } catch (IOException refused) {
        job.getConfiguration().unset(FOLDER);
        snapshots.close();
        if (bulk == TableSettings.Bulk.ALWAYS) {
          throw refused;
        }
        LOG.info("Reading through the region servers, since a snapshot cannot be used", refused);
      }
    }
    return snapshots;
  }

  private void take(Job job, List<TableName> read) throws IOException {
    Configuration conf = job.getConfiguration();
    scratch = HBaseScratch.open(conf);
    removeAll(tables);
    Path root = CommonFSUtils.getRootDir(conf);
    try (Admin admin = tables.admin()) {
      for (TableName table : read) {
        // The files of a MOB family hold only pointers to some of its values.
        if (!tables.require(table, "It was dropped during the run.").isMobEnabled()) {
          String name = stem + read.indexOf(table);
          admin.snapshot(name, table);
          RestoreSnapshotHelper.copySnapshotForScanner(
              conf, root.getFileSystem(conf), root, scratch.folder(), name);
          conf.set(NAME_OF + table, name);
        }
      }
    }
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {root}, conf);
    conf.set(FOLDER, scratch.folder().toString());
  }

  /** The snapshot of a table that a task's job was given, if any. */
  static Optional<Restored> of(Configuration task, TableName table) {
    return Optional.ofNullable(task.get(FOLDER))
        .flatMap(
            folder ->
                Optional.ofNullable(task.get(NAME_OF + table))
                    .map(name -> new Restored(name, new Path(folder))));
  }

  /** Deletes every snapshot that a run took of these tables. The caller holds their lock. */
  public static void removeAll(Tables tables) {
    remove(tables, PREFIX);
  }

  private static void remove(Tables tables, String stem) {
    List<TableName> own = List.of(tables.settings().byTime(), tables.settings().byMeter());
    try (Admin admin = tables.admin()) {
      for (SnapshotDescription snapshot :
          admin.listSnapshots(Pattern.compile(Pattern.quote(stem) + ".*"))) {
        if (own.contains(snapshot.getTableName())) {
          admin.deleteSnapshot(snapshot.getName());
        }
      }
    } catch (IOException failed) {
      LOG.warn("Cannot remove the snapshots of {}", own, failed);
    }
  }

  /** Removes only its own, since the lock may have passed to another run. */
  @Override
  public void close() throws IOException {
    try (HBaseScratch used = scratch) {
      scratch = null;
      if (used != null) {
        remove(tables, stem);
      }
    }
  }
}
