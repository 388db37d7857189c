package io.meterflow.tables.bulk;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.mapreduce.TableSnapshotInputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Snapshots of tables of readings, which tasks read from their files. They last until closed. */
public final class Snapshots implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);
  private static final String PREFIX = "meterflow-run-";

  private final Tables tables;
  private final String stem = OwnedPaths.newName(PREFIX) + "-";
  private @Nullable HBaseScratch scratch;

  private Snapshots(Tables tables) {
    this.tables = tables;
  }

  /**
   * Makes a job read some tables through snapshots, if the run is large and may take them. The
   * caller holds their lock.
   */
  public static Snapshots offerTo(Job job, Tables tables, List<TableName> read, boolean large)
      throws IOException {
    Snapshots snapshots = new Snapshots(tables);
    TableSettings.Bulk bulk = tables.settings().bulk();
    if (!read.isEmpty() && bulk.suits(large && HBaseScratch.isAvailable(job.getConfiguration()))) {
      try {
        snapshots.take(job, read);
      } catch (IOException | RuntimeException | LinkageError failed) {
        snapshots.close();
        if (!Fallback.allows(tables.settings(), "take a snapshot", failed)) {
          throw failed;
        }
      }
    }
    return snapshots;
  }

  private void take(Job job, List<TableName> read) throws IOException {
    Configuration conf = job.getConfiguration();
    scratch = HBaseScratch.open(conf);
    removeAll(tables);
    Map<TableName, Configuration> restored = new HashMap<>();
    try (Admin admin = tables.admin()) {
      for (TableName table : read) {
        String name = stem + read.indexOf(table);
        admin.snapshot(name, table);
        restored.put(table, restore(name, scratch.folder(), conf));
      }
    }
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new Path[] {HBaseScratch.hbaseRoot(conf)}, conf);
    restored.forEach((table, ofFormat) -> FormatSettings.SNAPSHOT.save(table, ofFormat, conf));
  }

  /** Makes links to a snapshot's files in a folder, and returns the settings that read them. */
  private static Configuration restore(String name, Path folder, Configuration job)
      throws IOException {
    Job ofFormat = Job.getInstance(job);
    TableSnapshotInputFormat.setInput(ofFormat, name, folder);
    Configuration conf = ofFormat.getConfiguration();
    // Each would be worked out for every scan, and never used.
    conf.setBoolean("hbase.TableSnapshotInputFormat.locality.enabled", false);
    conf.setBoolean("hbase.TableSnapshotInputFormat.scan_metrics.enabled", false);
    // A task has neither the memory nor the disks that the site gives to a region server's caches.
    TableMapReduceUtil.resetCacheConfig(conf);
    conf.setBoolean("hbase.hregion.memstore.mslab.enabled", false);
    return conf;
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
