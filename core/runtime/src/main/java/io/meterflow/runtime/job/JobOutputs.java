package io.meterflow.runtime.job;

import io.meterflow.runtime.Folders;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/**
 * Checks that what a run's jobs wrote is there. Hadoop can report success for a job that it has
 * lost sight of, and a committer can drop files in silence.
 */
public final class JobOutputs {
  /** The records that each finished job wrote, by its output folder. */
  private final Map<Path, Long> records = new HashMap<>();

  JobOutputs() {}

  /** Where a task puts files that are committed with it, whichever committer the site has. */
  public static Path workFolder(TaskAttemptContext task) throws IOException {
    return PathOutputCommitterFactory.createCommitter(FileOutputFormat.getOutputPath(task), task)
        .getWorkPath();
  }

  /** Call it before the job is submitted. */
  static void askForFlag(Job job) {
    job.getConfiguration().setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, true);
  }

  /** Returns the counters of a job that Hadoop calls successful, or throws if anything is amiss. */
  synchronized Counters verify(Job job) throws IOException {
    Counters counters = job.getCounters();
    if (counters == null || counters.countCounters() == 0) {
      throw failure(
          job,
          "Hadoop has no counters for it, so it may have failed. Set mapreduce.jobhistory.address"
              + " to a job history server that runs");
    }
    verifyInput(job, counters);
    Path output = FileOutputFormat.getOutputPath(job);
    FileSystem fs = output.getFileSystem(job.getConfiguration());
    if (!fs.exists(new Path(output, FileOutputCommitter.SUCCEEDED_FILE_NAME))
        || !Listing.areAllIn(fs, output, counters)) {
      throw failure(
          job,
          "its files are not all in "
              + UserPaths.show(output)
              + ". Check the site's mapreduce.outputcommitter.factory settings");
    }
    records.put(
        Folders.asGlob(output),
        counters
            .findCounter(
                job.getNumReduceTasks() == 0
                    ? TaskCounter.MAP_OUTPUT_RECORDS
                    : TaskCounter.REDUCE_OUTPUT_RECORDS)
            .getValue());
    return counters;
  }

  /** A job that is fed by an earlier one must have read all that it wrote. */
  private void verifyInput(Job job, Counters counters) throws IOException {
    List<Path> inputs = List.of(FileInputFormat.getInputPaths(job));
    Long written = inputs.size() == 1 ? records.get(inputs.get(0)) : null;
    long read = counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
    if (written != null && written != read) {
      throw failure(
          job,
          "it read %s of the %s that the job before it wrote. Run the command again"
              .formatted(Words.number(read), Words.counted(written, "record")));
    }
  }

  private static IOException failure(Job job, String cause) {
    return new IOException(
        "The job '%s' (%s) has ended, but %s.".formatted(job.getJobName(), job.getJobID(), cause));
  }
}
