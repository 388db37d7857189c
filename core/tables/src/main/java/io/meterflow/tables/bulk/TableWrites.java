package io.meterflow.tables.bulk;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.JobOutputs;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** How a job's tasks write to some tables: as HFiles that the client then loads, or as puts. */
public record TableWrites(TableSettings settings, List<TargetTable> targets, boolean asFiles) {
  private static final CacheFile<TableWrites> CACHED =
      new CacheFile<>("targets", TableWrites::pack, TableWrites::unpack);

  /** Makes a job whose output format is a FileOutputFormat that writes through {@link #open}. */
  @FunctionalInterface
  public interface JobMaker {
    Job make() throws IOException;
  }

  /** Reads what a job's tasks listed beside their rows. */
  @FunctionalInterface
  public interface Lister {
    void read(Path jobOutput) throws IOException;
  }

  public static Counters run(TableRun run, List<TableName> names, boolean large, JobMaker maker)
      throws IOException, InterruptedException {
    return run(run, names, large, maker, output -> {});
  }

  /**
   * Runs a job, and returns once its rows are seen to be in the tables. The job may be run twice,
   * which is safe because its cells carry their timestamps.
   */
  public static Counters run(
      TableRun run, List<TableName> names, boolean large, JobMaker maker, Lister lister)
      throws IOException, InterruptedException {
    Tables tables = run.tables();
    List<TargetTable> targets = new ArrayList<>();
    for (TableName name : names) {
      targets.add(TargetTable.of(tables, name, "table-" + targets.size()));
    }
    if (tables.settings().bulk().suits(large && HBaseScratch.isAvailable(tables.conf()))) {
      Job job = maker.make();
      try {
        return new TableWrites(tables.settings(), targets, true).writeFiles(run, job, lister);
      } catch (IOException | RuntimeException | LinkageError failed) {
        if (wasKilled(job) || !Fallback.allows(tables.settings(), "load HFiles", failed)) {
          throw failed;
        }
        run.lock().check();
      }
    }
    return new TableWrites(tables.settings(), targets, false)
        .write(run, maker.make(), run.workspace().path(OwnedPaths.newName("written-")), lister);
  }

  private static boolean wasKilled(Job job) throws IOException, InterruptedException {
    return job.getJobID() != null && job.getJobState() == JobStatus.State.KILLED;
  }

  private Counters writeFiles(TableRun run, Job job, Lister lister)
      throws IOException, InterruptedException {
    for (TargetTable target : targets) {
      ColumnFamilyDescriptor family = run.tables().family(target.table());
      if (settings.bulk() == TableSettings.Bulk.AUTO
          && (family.getScope() != HConstants.REPLICATION_SCOPE_LOCAL
              || family.getEncryptionType() != null)) {
        throw new IOException(
            "HFiles would miss the replication or encryption of " + target.table());
      }
      HFileSink.prepare(job, target.table(), family);
    }
    try (HBaseScratch scratch = HBaseScratch.open(run.workspace().conf())) {
      return write(run, job, new Path(scratch.folder(), "hfiles"), lister);
    }
  }

  private Counters write(TableRun run, Job job, Path output, Lister lister)
      throws IOException, InterruptedException {
    CACHED.attach(run.workspace(), job, this);
    FileOutputFormat.setOutputPath(job, output);
    Counters counters = run.workspace().run(job, "Writing");
    Configuration conf = run.workspace().conf();
    Background.map(
        targets,
        target -> {
          Path files = new Path(output, target.folder());
          if (asFiles && files.getFileSystem(conf).exists(files)) {
            run.lock().check();
            load(target.table(), files, new Configuration(conf));
          }
          CheckedSink.verify(run.tables(), target, conf, output);
          return target;
        });
    lister.read(output);
    return counters;
  }

  private static void load(TableName table, Path files, Configuration conf) throws IOException {
    Engine.suggest(conf, BulkLoadHFiles.MAX_FILES_PER_REGION_PER_FAMILY, 1024);
    Engine.suggest(conf, BulkLoadHFiles.ALWAYS_COPY_FILES, HBaseScratch.needsCopy(files, conf));
    BulkLoadHFiles.create(conf).bulkLoad(table, files);
  }

  public static TableWrites of(Configuration task) {
    return CACHED.load(task);
  }

  /** A task's sink for the table at an index of {@link #targets}. */
  public CellSink open(TaskAttemptContext task, int index) throws IOException {
    TargetTable target = targets.get(index);
    return new CheckedSink(
        asFiles
            ? new HFileSink(
                task, target.table(), new Path(JobOutputs.workFolder(task), target.folder()))
            : new MutationSink(Tables.connect(task.getConfiguration(), settings), target.table()),
        target,
        task);
  }

  private void pack(Packer out) {
    settings.pack(out);
    out.list(targets, TargetTable::pack).flag(asFiles);
  }

  private static TableWrites unpack(Unpacker in) {
    return new TableWrites(TableSettings.unpack(in), in.list(TargetTable::unpack), in.flag());
  }
}
