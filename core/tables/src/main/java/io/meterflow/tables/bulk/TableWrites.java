package io.meterflow.tables.bulk;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import io.meterflow.runtime.job.Engine;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.TableSettings;
import io.meterflow.tables.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a job's tasks write to some tables: as HFiles that the client then loads, or as puts. */
public record TableWrites(TableSettings settings, List<TargetTable> targets, boolean asFiles) {
  private static final Logger LOG = LoggerFactory.getLogger(TableWrites.class);
  private static final CacheFile<TableWrites> CACHED =
      new CacheFile<>("targets", TableWrites::pack, TableWrites::unpack);

  /** Makes a job whose output format is a FileOutputFormat that writes through {@link #open}. */
  @FunctionalInterface
  public interface JobMaker {
    Job make() throws IOException;
  }

  /** Runs a job and sees its rows into the tables. */
  public static Counters run(TableRun run, List<TableName> names, boolean large, JobMaker maker)
      throws IOException, InterruptedException {
    Tables tables = run.tables();
    List<TargetTable> targets = new ArrayList<>();
    for (TableName name : names) {
      targets.add(TargetTable.of(tables, name));
    }
    TableSettings.Bulk bulk = tables.settings().bulk();
    if (bulk.suits(
        large
            && HBaseScratch.isAvailable(tables.conf())
            && targets.stream().allMatch(TargetTable::takesPlainHFiles))) {
      try (HBaseScratch scratch = HBaseScratch.open(run.workspace().conf())) {
        return new TableWrites(tables.settings(), targets, true)
            .write(run, maker.make(), new Path(scratch.folder(), "hfiles"));
      } catch (AccessDeniedException | AccessControlException denied) {
        if (bulk == TableSettings.Bulk.ALWAYS) {
          throw denied;
        }
        LOG.info("Writing through the region servers, since HFiles may not be loaded", denied);
      }
    }
    return new TableWrites(tables.settings(), targets, false)
        .write(run, maker.make(), run.workspace().path("written"));
  }

  private Counters write(TableRun run, Job job, Path output)
      throws IOException, InterruptedException {
    CACHED.attach(run.workspace(), job, this);
    FileOutputFormat.setOutputPath(job, output);
    Counters counters = run.workspace().run(job, "Writing");
    Configuration conf = new Configuration(run.workspace().conf());
    Engine.suggest(conf, BulkLoadHFiles.MAX_FILES_PER_REGION_PER_FAMILY, 1024);
    Background.map(
        asFiles ? IntStream.range(0, targets.size()).boxed().toList() : List.<Integer>of(),
        target -> {
          Path files = new Path(output, folderOf(target));
          run.lock().check();
          return files.getFileSystem(conf).exists(files)
              ? BulkLoadHFiles.create(conf).bulkLoad(targets.get(target).table(), files).size()
              : 0;
        });
    return counters;
  }

  private static String folderOf(int target) {
    return "table-" + target;
  }

  public static TableWrites of(Configuration task) {
    return CACHED.load(task);
  }

  /** A task's sink for the table at an index of {@link #targets}. */
  public CellSink open(TaskAttemptContext task, int target) throws IOException {
    if (!asFiles) {
      return new MutationSink(
          Tables.connect(task.getConfiguration(), settings), targets.get(target).table());
    }
    Path work = new FileOutputCommitter(FileOutputFormat.getOutputPath(task), task).getWorkPath();
    return new HFileSink(
        task.getConfiguration(), new Path(work, folderOf(target)), targets.get(target));
  }

  private void pack(Packer out) {
    settings.pack(out);
    out.list(targets, TargetTable::pack).flag(asFiles);
  }

  private static TableWrites unpack(Unpacker in) {
    return new TableWrites(TableSettings.unpack(in), in.list(TargetTable::unpack), in.flag());
  }
}
