package io.meterflow.aggregate.tables;

import io.meterflow.engine.Packing;
import io.meterflow.engine.fold.AggregateRow;
import io.meterflow.engine.fold.BlockKey;
import io.meterflow.engine.plan.RowMaker;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.meters.Span;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import io.meterflow.tables.Tables;
import io.meterflow.tables.aggregates.AggregateCells;
import io.meterflow.tables.aggregates.AggregateKeys;
import io.meterflow.tables.bulk.CellSink;
import io.meterflow.tables.bulk.TableWrites;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes statistics as rows of the aggregate table. Groups must be numbered in the order of their
 * keys.
 */
public final class AggregatesOutputFormat extends FileOutputFormat<BlockKey, GroupStatistics> {
  private static final Listing UNPATCHED = new Listing("unpatched");

  @Override
  public RecordWriter<BlockKey, GroupStatistics> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    Configuration conf = task.getConfiguration();
    TablePlan plan = TablePlan.CACHED.load(conf);
    List<Group> groups = MemberFiles.MEMBERSHIP.load(conf).groups();
    Rows rows = new Rows(plan, groups, task);
    RowMaker maker = new RowMaker(plan.run(), groups, MemberFiles.USERS.load(conf), rows);
    return new RecordWriter<>() {
      @Override
      public void write(BlockKey key, GroupStatistics statistics) throws IOException {
        maker.write(key, statistics);
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException {
        try (rows;
            Listing.Writer out = UNPATCHED.writer(task)) {
          maker
              .unpatched()
              .forEach(
                  (group, days) ->
                      out.add(new byte[1], Packing.pack(days, new Packer().count(group))));
        }
      }
    };
  }

  /** The days whose hours a finished job could not patch, by the number of their group. */
  static Map<Integer, DaySet> unpatched(Configuration conf, Path jobOutput) throws IOException {
    Map<Integer, DaySet> days = new HashMap<>();
    UNPATCHED.read(
        conf,
        jobOutput,
        entry -> {
          days.merge(entry.smallCount(), Packing.days(entry), DaySet::or);
          return true;
        });
    return days;
  }

  private static final class Rows implements RowMaker.Table, Closeable {
    private final TablePlan plan;
    private final List<AggregateKeys> keys;
    private final TaskAttemptContext task;
    private final byte[] family;
    private final CellSink sink;
    private @Nullable Tables tables;
    private long written;

    Rows(TablePlan plan, List<Group> groups, TaskAttemptContext task) throws IOException {
      this.plan = plan;
      this.task = task;
      keys = groups.stream().map(AggregateKeys::of).toList();
      family = plan.tables().familyBytes();
      sink = TableWrites.of(task.getConfiguration()).open(task, 0);
    }

    @Override
    public Map<Integer, AggregateRow> read(int group, int firstHour, int lastHour, Span timestamps)
        throws IOException {
      tables = tables == null ? Tables.connect(task.getConfiguration(), plan.tables()) : tables;
      Map<Integer, AggregateRow> rows = new HashMap<>();
      tables.forEachRow(
          plan.tables().aggregates(),
          new Scan()
              .addFamily(family)
              .withStartRow(keys.get(group).row(Granularity.HOUR, firstHour))
              .withStopRow(keys.get(group).row(Granularity.HOUR, lastHour), true),
          row -> {
            if (AggregateCells.isExact(row, family, timestamps)) {
              rows.put(AggregateKeys.bucketOf(row.getRow()), AggregateCells.decode(row, family));
            }
          });
      return rows;
    }

    @Override
    public void write(int group, Granularity granularity, int bucket, AggregateRow row)
        throws IOException {
      sink.write(
          AggregateCells.encode(
              keys.get(group).row(granularity, bucket), family, plan.stamp(), row));
      written++;
    }

    @Override
    public void close() throws IOException {
      task.getCounter(TableCount.ROWS_WRITTEN).increment(written);
      try (Tables read = tables) {
        sink.close();
      }
    }
  }
}
