package io.meterflow.cli;

import static org.apache.hadoop.hbase.util.Bytes.toBytes;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.mapreduce.HFileOutputFormat2;
import org.apache.hadoop.hbase.mapreduce.Import;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.util.MapReduceExtendedCell;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The class paths of clients and containers hold what HBase's own jobs need. */
class TableJobsIT {
  private static final byte[] NAME = toBytes("a");

  @ParameterizedTest
  @ValueSource(strings = {"local", "yarn"})
  void aSnapshotCanBeBulkLoadedIntoAnotherTable(String framework) throws Exception {
    Configuration conf = HBaseConfiguration.addHbaseResources(TestSandbox.conf());
    conf.set("mapreduce.framework.name", framework);
    TableName source = TableName.valueOf(framework + "-source");
    TableName target = TableName.valueOf(framework + "-target");
    Path work = FileSystem.get(conf).makeQualified(new Path("/table-jobs", framework));
    try (Connection hbase = ConnectionFactory.createConnection(conf);
        Admin admin = hbase.getAdmin();
        Table from = create(hbase, source);
        Table to = create(hbase, target)) {
      from.put(new Put(NAME).addColumn(NAME, NAME, toBytes("value")));
      admin.snapshot(framework, source);

      Job job = Job.getInstance(conf);
      TableMapReduceUtil.initTableSnapshotMapperJob(
          framework,
          new Scan(),
          Import.CellImporter.class,
          ImmutableBytesWritable.class,
          MapReduceExtendedCell.class,
          job,
          false,
          new Path(work, "restored"));
      HFileOutputFormat2.configureIncrementalLoad(job, to, hbase.getRegionLocator(target));
      HFileOutputFormat2.setOutputPath(job, new Path(work, "files"));
      // Containers must find HBase without the copies that it would send along.
      job.getConfiguration().unset("tmpjars");
      assertThat(job.waitForCompletion(false)).isTrue();
      BulkLoadHFiles.create(conf).bulkLoad(target, new Path(work, "files"));

      assertThat(to.get(new Get(NAME)).value()).isEqualTo(toBytes("value"));
    }
  }

  private static Table create(Connection hbase, TableName name) throws Exception {
    try (Admin admin = hbase.getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(name)
              .setColumnFamily(
                  ColumnFamilyDescriptorBuilder.newBuilder(NAME)
                      .setCompressionType(Algorithm.LZ4)
                      .build())
              .build());
    }
    return hbase.getTable(name);
  }
}
