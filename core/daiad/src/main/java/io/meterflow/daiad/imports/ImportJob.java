package io.meterflow.daiad.imports;

import io.meterflow.daiad.layout.ReadingKeys;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.IndexRanges;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.tables.TableRun;
import io.meterflow.tables.bulk.Snapshots;
import io.meterflow.tables.store.StoreUpdate;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;

/** The job that compares days of the table by time with the store. It changes no table. */
public final class ImportJob {
  private static final long SMALLEST_SHARE = 50_000;
  private static final long LARGEST_SHARE = 5_000_000;
  private static final int BYTES_PER_READING = 16;
  private static final int BYTES_PER_METER = 60;
  private static final long READINGS_WORTH_A_SNAPSHOT = 2_000_000;

  /** The job's counters. */
  enum Count {
    /** Cells of a difference that held no finite float. */
    UNUSABLE_CELLS,
    METERS_WITH_CHANGED_DELIVERIES
  }

  private ImportJob() {}

  /** Runs it for about that many meters, and writes the new cells. */
  static Counters run(TableRun run, StoreUpdate update, ImportPlan plan, long meters)
      throws IOException, InterruptedException {
    Job job = update.newJob("import", ImportReducer.class);
    ImportPlan.CACHED.attach(run.workspace(), job, plan);
    long[] buckets = plan.buckets();
    long readings =
        meters * buckets.length * new ReadingKeys(plan.tables().dataset()).span() / 3600;
    configure(job, BucketMapper.class, buckets.length, readings, meters);
    try (Snapshots snapshot =
        Snapshots.offerTo(
            job,
            run.tables(),
            List.of(plan.tables().byTime()),
            readings >= READINGS_WORTH_A_SNAPSHOT)) {
      return run.workspace().run(job, "Importing");
    }
  }

  /**
   * Sets up a map side that divides some parts among its tasks, and fills {@link TableReadings}.
   */
  public static void configure(
      Job job,
      Class<? extends Mapper<LongWritable, LongWritable, BytesWritable, BytesWritable>> mapper,
      int parts,
      long readings,
      long meters) {
    Configuration conf = job.getConfiguration();
    int mappers = Engine.tasksFor(conf, readings, SMALLEST_SHARE, LARGEST_SHARE);
    IndexRanges.configure(job, parts, mappers);
    Engine.expectMapOutput(conf, BYTES_PER_READING * readings / mappers + BYTES_PER_METER * meters);
    Engine.suggest(
        conf,
        MRJobConfig.NUM_REDUCES,
        Engine.tasksFor(conf, readings, SMALLEST_SHARE, 2 * LARGEST_SHARE));
    MapProgress.expect(job, readings);
    job.setMapperClass(mapper);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
  }
}
