package io.meterflow.tables.bulk;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.client.TableSnapshotScanner;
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
  public static Snapshot offerTo(Job job, Tables tables, boolean large) throws IOException {
    Snapshot snapshot = new Snapshot(tables);
    TableSettings.Bulk bulk = tables.settings().bulk();
    if (bulk.suits(large && HBaseScratch.isAvailable(job.getConfiguration()))) {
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

  /** The table by time, for a task. */
  public static RowSource source(Configuration conf, TableSettings settings) throws IOException {
    String name = conf.get(NAME);
    if (name == null) {
      Tables tables = Tables.connect(conf, settings);
      return new RowSource() {
        @Override
        public ResultScanner open(Scan scan) throws IOException {
          return RowSource.live(tables, settings.byTime()).open(scan);
        }

        @Override
        public void close() throws IOException {
          tables.close();
        }
      };
    }
    return scan ->
        new TableSnapshotScanner(
            new Configuration(conf),
            new Path(conf.get(HConstants.HBASE_DIR)),
            new Path(conf.get(FOLDER)),
            name,
            scan,
            true);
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
