package io.meterflow.operations.backup;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Puts a backup's rows into a table. */
final class RowWriter extends Mapper<ImmutableBytesWritable, Result, NullWritable, NullWritable> {
  static final String TABLE = "meterflow.internal.restored-table";

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    try (Connection hbase = ConnectionFactory.createConnection(conf);
        BufferedMutator table = hbase.getBufferedMutator(TableName.valueOf(conf.get(TABLE)))) {
      while (context.nextKeyValue()) {
        Result row = context.getCurrentValue();
        Put put = new Put(row.getRow());
        for (Cell cell : row.rawCells()) {
          put.add(cell);
        }
        table.mutate(put);
      }
    }
  }
}
