package io.meterflow.aggregate.tables;

import io.meterflow.aggregate.fold.BlockKey;
import io.meterflow.meters.Block;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.User;
import io.meterflow.meters.Users;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.tables.aggregates.AggregateCells;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.aggregates.AggregateRow;
import io.meterflow.tables.bulk.CellSink;
import io.meterflow.tables.bulk.TableWrites;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Writes statistics as rows of the aggregate table. Groups must be numbered in the order of their
 * digests.
 */
public final class AggregatesOutputFormat extends FileOutputFormat<BlockKey, GroupStatistics> {
  @Override
  public RecordWriter<BlockKey, GroupStatistics> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Configuration conf = task.getConfiguration();
    TablePlan plan = TablePlan.CACHED.load(conf);
    List<Group> groups = MemberFiles.MEMBERSHIP.load(conf).groups();
    Users users = MemberFiles.USERS.load(conf);
    byte[] family = plan.tables().familyBytes();
    CellSink sink = TableWrites.of(conf).open(task, 0);
    return new RecordWriter<>() {
      @Override
      public void write(BlockKey key, GroupStatistics statistics) throws IOException {
        Group group = groups.get(key.group());
        AggregateKeys keys = AggregateKeys.of(group);
        // The same few meters rank in most buckets.
        Map<String, User> ranked = new HashMap<>();
        int rows = 0;
        for (int slot = 0; slot < Block.SIZE; slot++) {
          if (statistics.count(slot) > 0) {
            byte[] row = keys.row(key.block().granularity(), key.block().bucketAt(slot));
            sink.write(
                AggregateCells.encode(
                    row,
                    family,
                    plan.stamp(),
                    AggregateRow.of(
                        statistics,
                        slot,
                        group.members(),
                        serial -> ranked.computeIfAbsent(serial, users::of))));
            rows++;
          }
        }
        task.getCounter(TableCount.ROWS_WRITTEN).increment(rows);
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        sink.close();
      }
    };
  }
}
