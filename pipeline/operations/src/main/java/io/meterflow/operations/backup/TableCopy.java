package io.meterflow.operations.backup;

import io.meterflow.runtime.Folders;
import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.Tables;
import io.meterflow.tables.state.RunLock;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.exceptions.DeserializationException;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.RowFilter;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.ResultSerialization;
import org.apache.hadoop.hbase.mapreduce.TableInputFormat;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * A table in a backup. Its files are those of HBase's own Export: every version of every cell, with
 * its timestamp.
 *
 * @param descriptor the table's settings, as HBase packs them, in Base64
 * @param splits where its regions start, as HBase's shell writes keys
 */
record TableCopy(String name, String descriptor, List<String> splits, long rows) {
  static final String FOLDER = "tables/";

  static TableCopy save(TableName name, TableRun run, Path backup)
      throws IOException, InterruptedException {
    Tables tables = run.tables();
    Scan scan = new Scan().readAllVersions().setCacheBlocks(false);
    if (name.equals(tables.settings().state())) {
      // This backup holds the lock, and a restored table must not wait for it.
      scan.setFilter(new RowFilter(CompareOperator.NOT_EQUAL, new BinaryComparator(RunLock.ROW)));
    }
    Job job = prepare(run.newJob("backup of " + name));
    Configuration conf = job.getConfiguration();
    conf.set(TableInputFormat.INPUT_TABLE, name.getNameAsString());
    conf.set(TableInputFormat.SCAN, TableMapReduceUtil.convertScanToString(scan));
    // Only an administrator may ask for the sizes of regions.
    conf.setBoolean("hbase.regionsizecalculator.enable", false);
    job.setInputFormatClass(TableInputFormat.class);
    job.setOutputKeyClass(ImmutableBytesWritable.class);
    job.setOutputValueClass(Result.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setOutputPath(job, folder(backup, name));
    FileOutputFormat.setOutputCompressorClass(job, SnappyCodec.class);
    SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    long rows = rowsIn(run.workspace().run(job, "Copying " + name));
    try (Admin admin = tables.admin()) {
      return new TableCopy(
          name.getNameAsString(),
          Base64.getEncoder()
              .encodeToString(TableDescriptorBuilder.toByteArray(admin.getDescriptor(name))),
          admin.getRegions(name).stream()
              .map(RegionInfo::getStartKey)
              .filter(key -> key.length > 0)
              .map(Bytes::toStringBinary)
              .distinct()
              .toList(),
          rows);
    }
  }

  TableName table() {
    return TableName.valueOf(name);
  }

  /** Creates the table with a mark, by which every other command refuses it. */
  void create(Tables hbase, String mark) throws IOException {
    try {
      hbase.create(
          TableDescriptorBuilder.newBuilder(
                  TableDescriptorBuilder.parseFrom(Base64.getDecoder().decode(descriptor)))
              .setValue(Tables.RESTORING, mark)
              .build(),
          splits.stream().map(Bytes::toBytesBinary).toList());
    } catch (DeserializationException damaged) {
      throw new IOException("Cannot read the settings of " + name + " from the backup", damaged);
    }
  }

  /** It can be repeated, since each cell has its timestamp. */
  void fill(Workspace workspace, Path backup) throws IOException, InterruptedException {
    Job job = prepare(TableRun.newJob(workspace, "restore of " + name, RowWriter.class));
    job.getConfiguration().set(RowWriter.TABLE, name);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    FileInputFormat.setInputPaths(job, Folders.asGlob(folder(backup, table())));
    job.setMapperClass(RowWriter.class);
    FileOutputFormat.setOutputPath(job, workspace.path(OwnedPaths.newName("restored-")));
    long written = rowsIn(workspace.run(job, "Restoring " + name));
    if (written != rows) {
      throw new IOException(
          "%s got %s of the backup's %s. Run the command again."
              .formatted(name, Words.number(written), Words.counted(rows, "row")));
    }
  }

  private static Job prepare(Job job) {
    Configuration conf = job.getConfiguration();
    conf.setStrings(
        "io.serializations", conf.get("io.serializations"), ResultSerialization.class.getName());
    job.setNumReduceTasks(0);
    return job;
  }

  private static long rowsIn(Counters counters) {
    return counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
  }

  private static Path folder(Path backup, TableName table) {
    return new Path(
        backup, FOLDER + table.getNamespaceAsString() + "/" + table.getQualifierAsString());
  }
}
