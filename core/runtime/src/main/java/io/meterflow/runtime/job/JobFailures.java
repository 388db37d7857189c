package io.meterflow.runtime.job;

import io.meterflow.runtime.Causes;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Finds out why a job failed. Hadoop's own status says only that it did. */
final class JobFailures {
  /** The local runner logs a failure just after it has changed the job's status. */
  private static final int LOG_WAIT_MILLIS = 2000;

  private static final int EVENTS_AT_ONCE = 1000;

  /** All that YARN tells of a master that could not load the job's classes. */
  private static final Pattern MASTER_FAILED = Pattern.compile("AM Container .* exitCode: 1\\b");

  private JobFailures() {}

  /** Call it before the job is submitted. */
  static void watch(Job job) {
    if (Engine.inProcess(job.getConfiguration())) {
      LocalRunnerLog.listen();
    }
  }

  static IOException of(Job job) throws IOException, InterruptedException {
    Optional<String> trace = TaskFaults.firstFailure(job.getConfiguration());
    if (trace.isEmpty()) {
      trace = Engine.inProcess(job.getConfiguration()) ? logged(job) : diagnosed(job);
    }
    return new IOException(
        "The job '%s' (%s) %s%s"
            .formatted(
                job.getJobName(),
                job.getJobID(),
                job.getJobState() == JobStatus.State.KILLED ? "was killed" : "failed",
                trace.map(found -> ": " + cause(found, job.getConfiguration())).orElse("")));
  }

  private static String cause(String trace, Configuration conf) {
    String folder =
        Engine.inProcess(conf)
            ? conf.get(MRConfig.LOCAL_DIR)
            : "its node's " + YarnConfiguration.NM_LOCAL_DIRS;
    return Causes.inTrace(trace)
            .replace(Causes.NO_ROOM_FOR_TASK, Causes.NO_ROOM_FOR_TASK + ", in " + folder)
        + (MASTER_FAILED.matcher(trace).find()
            ? "\n"
                + "The job's log in YARN has the cause. A common one is a Java older than 17 in"
                + " YARN's containers; docs/versions.md says how to choose another."
            : "");
  }

  private static Optional<String> logged(Job job) throws InterruptedException {
    for (int waited = 0; LocalRunnerLog.listen() && waited < LOG_WAIT_MILLIS; waited++) {
      Optional<Throwable> failure = LocalRunnerLog.take(job.getJobID());
      if (failure.isPresent()) {
        return failure.map(StringUtils::stringifyException);
      }
      Thread.sleep(1);
    }
    return Optional.empty();
  }

  /** What YARN knows of the attempt that failed last, or else of the job. */
  private static Optional<String> diagnosed(Job job) throws IOException, InterruptedException {
    TaskCompletionEvent last = null;
    int from = 0;
    TaskCompletionEvent[] events;
    do {
      events = job.getTaskCompletionEvents(from, EVENTS_AT_ONCE);
      from += events.length;
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.FAILED
            || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
          last = event;
        }
      }
    } while (events.length > 0);
    return Stream.concat(
            last == null || job.getJobState() == JobStatus.State.KILLED
                ? Stream.empty()
                : Stream.of(job.getTaskDiagnostics(last.getTaskAttemptId())),
            Stream.ofNullable(job.getStatus().getFailureInfo()))
        .filter(text -> !text.isBlank())
        .findFirst();
  }
}
