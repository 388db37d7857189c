package io.meterflow.runtime.job;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Hears why jobs in this process fail. The local runner tells only its log, under the job's ID, and
 * on a full disk a task cannot leave a note.
 */
final class LocalRunnerLog extends AppenderSkeleton {
  private static final Map<String, Throwable> FAILURES = new ConcurrentHashMap<>();

  private static boolean listening;

  private LocalRunnerLog() {
    setName("meterflow-failures");
  }

  static synchronized void listen() {
    if (!listening) {
      Logger runner = Logger.getLogger(LocalJobRunner.class);
      if (!runner.isEnabledFor(Level.WARN)) {
        runner.setLevel(Level.WARN);
      }
      runner.addAppender(new LocalRunnerLog());
      runner.setAdditivity(true);
      listening = true;
    }
  }

  static Optional<Throwable> take(JobID job) {
    return Optional.ofNullable(FAILURES.remove(job.toString()));
  }

  @Override
  protected void append(LoggingEvent event) {
    if (event.getThrowableInformation() != null) {
      FAILURES.put(event.getRenderedMessage(), event.getThrowableInformation().getThrowable());
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
