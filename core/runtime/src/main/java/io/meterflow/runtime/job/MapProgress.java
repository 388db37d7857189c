package io.meterflow.runtime.job;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * The progress of map tasks that read for long before their first record, which is when Hadoop
 * would ask them.
 */
public final class MapProgress {
  private static final String TOTAL = "meterflow.internal.map-work";

  private enum Work {
    DONE
  }

  private MapProgress() {}

  /** Says about how many units of work all of a job's map tasks have. */
  public static void expect(Job job, long units) {
    job.getConfiguration().setLong(TOTAL, units);
  }

  public static void advance(TaskAttemptContext task, long units) {
    task.getCounter(Work.DONE).increment(units);
    task.progress();
  }

  /** How far a running job has come, from 0 to 1. */
  static double of(Job job) throws IOException {
    long total = job.getConfiguration().getLong(TOTAL, 0);
    Counters counters = total == 0 ? null : job.getCounters();
    double reported =
        counters == null
            ? 0
            : Math.min(1, (double) counters.findCounter(Work.DONE).getValue() / total);
    double maps = Math.max(job.mapProgress(), reported);
    return job.getNumReduceTasks() == 0 ? maps : (maps + job.reduceProgress()) / 2;
  }
}
