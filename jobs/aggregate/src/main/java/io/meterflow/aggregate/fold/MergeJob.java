package io.meterflow.aggregate.fold;

import io.meterflow.engine.fold.BlockKey;
import io.meterflow.engine.fold.GroupFold;
import io.meterflow.engine.fold.Partials;
import io.meterflow.meters.Group;
import io.meterflow.meters.GroupStatistics;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.Intermediates;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * The second job. It merges partials, and gives its output format each block's statistics in order.
 */
public final class MergeJob {
  private static final String RANKING_LENGTH = "meterflow.internal.ranking-length";
  private static final String FIRST_GROUPS = "meterflow.internal.first-groups";
  private static final long SMALLEST_SHARE = 1L << 20;
  private static final long LARGEST_SHARE = 64L << 20;

  private MergeJob() {}

  /** Makes a job write what its {@link GroupFold}s emit. */
  public static void writePartials(Job first, Path partials) {
    Intermediates.writeTo(first, partials, LongWritable.class);
  }

  /** Where a task of that job sends them. */
  public static GroupFold.Sink sinkOf(
      TaskInputOutputContext<?, ?, LongWritable, BytesWritable> task) {
    return (key, partial) -> task.write(new LongWritable(key), partial.asWritable());
  }

  /** Sets up all of the job but its output format. */
  public static void configure(Job job, Path partials, List<Group> groups, int rankingLength)
      throws IOException {
    Configuration conf = job.getConfiguration();
    int tasks = Intermediates.readFrom(job, partials, SMALLEST_SHARE, LARGEST_SHARE);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(GroupRanges.class);
    job.setReducerClass(MergeReducer.class);
    Engine.suggest(conf, MRJobConfig.NUM_REDUCES, Math.min(tasks, groups.size()));
    conf.setInt(RANKING_LENGTH, rankingLength);
    conf.set(FIRST_GROUPS, firstGroups(groups, rankingLength, job.getNumReduceTasks()));
  }

  /** Cuts the groups into ranges that write about the same number of rows. */
  private static String firstGroups(List<Group> groups, int rankingLength, int ranges) {
    long[] rows =
        groups.stream()
            .mapToLong(group -> 1 + 2L * Math.min(group.members(), rankingLength))
            .toArray();
    long total = LongStream.of(rows).sum();
    List<String> firsts = new ArrayList<>();
    long before = 0;
    for (int group = 0; group < rows.length; before += rows[group++]) {
      if (before * ranges >= total * firsts.size()) {
        firsts.add(Integer.toString(group));
      }
    }
    return String.join(",", firsts);
  }

  /** Gives each reducer a range of groups, so that their outputs, end to end, are in order. */
  public static final class GroupRanges extends Partitioner<LongWritable, BytesWritable>
      implements Configurable {
    private int[] firstGroups = {};
    private @Nullable Configuration conf;

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      firstGroups = conf.getInts(FIRST_GROUPS);
    }

    @Override
    public @Nullable Configuration getConf() {
      return conf;
    }

    @Override
    public int getPartition(LongWritable key, BytesWritable partial, int partitions) {
      int found = Arrays.binarySearch(firstGroups, BlockKey.groupOf(key.get()));
      return found >= 0 ? found : -found - 2;
    }
  }

  /** Merges each block's partials. */
  public static final class MergeReducer
      extends Reducer<LongWritable, BytesWritable, BlockKey, GroupStatistics> {
    private GroupStatistics statistics;

    @Override
    public void run(Context task) throws IOException, InterruptedException {
      TaskFaults.report(task, () -> super.run(task));
    }

    @Override
    protected void setup(Context task) {
      statistics = new GroupStatistics(task.getConfiguration().getInt(RANKING_LENGTH, 0));
    }

    @Override
    protected void reduce(LongWritable encoded, Iterable<BytesWritable> partials, Context task)
        throws IOException, InterruptedException {
      BlockKey key = BlockKey.decode(encoded.get());
      statistics.clear();
      for (BytesWritable partial : partials) {
        Partials.mergeInto(statistics, key.block(), new Unpacker(partial));
      }
      task.write(key, statistics);
    }
  }
}
