package io.meterflow.runtime.job;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;
import org.slf4j.LoggerFactory;

/**
 * Hears why jobs in this process fail. The local runner tells only its log, under the job's ID, and
 * on a full disk a task cannot leave a note. bin/meterflow logs through Log4j 2, and Hadoop's own
 * programs through Log4j 1 or its fork reload4j. Only the class for the one in use is loaded.
 */
final class LocalRunnerLog {
  private static final String NAME = "meterflow-failures";
  private static final Map<String, Throwable> FAILURES = new ConcurrentHashMap<>();
  private static boolean listening;

  private LocalRunnerLog() {}

  /** Returns whether it can, which depends on the library that this process logs through. */
  static synchronized boolean listen() {
    if (!listening) {
      switch (LoggerFactory.getILoggerFactory().getClass().getName()) {
        case "org.apache.logging.slf4j.Log4jLoggerFactory" -> Log4j2.listen();
        case "org.slf4j.impl.Reload4jLoggerFactory",
            "org.slf4j.reload4j.Reload4jLoggerFactory",
            "org.slf4j.impl.Log4jLoggerFactory" ->
            Log4j1.listen();
        default -> {
          return false;
        }
      }
      listening = true;
    }
    return true;
  }

  static Optional<Throwable> take(JobID job) {
    return Optional.ofNullable(FAILURES.remove(job.toString()));
  }

  private static final class Log4j2 extends AbstractAppender {
    private Log4j2() {
      super(NAME, null, null, true, Property.EMPTY_ARRAY);
    }

    static void listen() {
      Logger runner = (Logger) LogManager.getLogger(LocalJobRunner.class);
      Log4j2 appender = new Log4j2();
      appender.start();
      // This gives the runner a configuration of its own, whose level is then safe to change.
      runner.addAppender(appender);
      runner.get().setAdditive(true);
      if (!runner.isWarnEnabled()) {
        runner.get().setLevel(Level.WARN);
        runner.getContext().updateLoggers();
      }
    }

    @Override
    public void append(LogEvent event) {
      if (event.getThrown() != null) {
        FAILURES.put(event.getMessage().getFormattedMessage(), event.getThrown());
      }
    }
  }

  private static final class Log4j1 extends AppenderSkeleton {
    static void listen() {
      org.apache.log4j.Logger runner = org.apache.log4j.Logger.getLogger(LocalJobRunner.class);
      if (!runner.isEnabledFor(org.apache.log4j.Level.WARN)) {
        runner.setLevel(org.apache.log4j.Level.WARN);
      }
      Log4j1 appender = new Log4j1();
      appender.setName(NAME);
      runner.addAppender(appender);
      runner.setAdditivity(true);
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
}
