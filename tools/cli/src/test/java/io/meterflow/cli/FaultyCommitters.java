package io.meterflow.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/**
 * Brings faults into tasks through Hadoop's own settings. They strike when an attempt has done all
 * of its work, its writes to HBase included. Each such attempt leaves a file with its name.
 */
public final class FaultyCommitters extends PathOutputCommitterFactory {
  private static final String SIGNALS = "test.faults.signals";
  private static final String STALLED_JOB = "test.faults.stalled-job";
  private static final int PATIENCE_SECONDS = 120;

  /** Each task commits and then fails. Its next two attempts run side by side. */
  static List<String> repeating(java.nio.file.Path signals) {
    return List.of(
        COMMITTER_FACTORY_CLASS + "=" + FaultyCommitters.class.getName(),
        SIGNALS + "=" + signals,
        "yarn.app.mapreduce.am.job.speculator.class=" + EagerSpeculator.class.getName(),
        "mapreduce.job.ubertask.enable=false",
        "mapreduce.map.speculative=true",
        "mapreduce.reduce.speculative=true");
  }

  /** The last task of the job with that name hangs. */
  static List<String> stalling(java.nio.file.Path signals, String job) {
    return List.of(
        COMMITTER_FACTORY_CLASS + "=" + FaultyCommitters.class.getName(),
        SIGNALS + "=" + signals,
        STALLED_JOB + "=meterflow " + job);
  }

  @Override
  public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext context)
      throws IOException {
    String stalled = context.getConfiguration().get(STALLED_JOB);
    return new FileOutputCommitter(output, context) {
      @Override
      public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
        TaskAttemptID attempt = task.getTaskAttemptID();
        boolean last = attempt.getTaskType() == TaskType.REDUCE || task.getNumReduceTasks() == 0;
        if (stalled == null) {
          Files.createFile(signal(task, attempt).toPath());
          if (attempt.getId() == 1 || attempt.getId() == 2) {
            await(signal(task, new TaskAttemptID(attempt.getTaskID(), 3 - attempt.getId())));
          }
        } else if (last && stalled.equals(task.getJobName())) {
          Files.createFile(signal(task, attempt).toPath());
          await(signal(task, "never"));
        }
        return true;
      }

      @Override
      public void commitTask(TaskAttemptContext task) throws IOException {
        super.commitTask(task);
        if (stalled == null && task.getTaskAttemptID().getId() == 0) {
          throw new IOException("The test fails each first attempt");
        }
      }
    };
  }

  private static File signal(TaskAttemptContext task, Object name) {
    return new File(task.getConfiguration().get(SIGNALS), name.toString());
  }

  private static void await(File signal) throws IOException {
    try {
      for (int waited = 0; !signal.exists() && waited < 50 * PATIENCE_SECONDS; waited++) {
        Thread.sleep(20);
      }
    } catch (InterruptedException killed) {
      throw new IOException(killed);
    }
  }
}
