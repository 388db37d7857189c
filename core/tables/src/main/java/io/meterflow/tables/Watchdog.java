package io.meterflow.tables;

import io.meterflow.runtime.Background;
import io.meterflow.runtime.RunAborted;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a command when HBase is gone, since its client would retry for twenty minutes a call. While
 * either the master or the server of hbase:meta answers, HBase is recovering and the command waits.
 */
final class Watchdog implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final int QUESTIONS_PER_WAIT = 10;

  private final Connection connection;
  private final Duration patience;
  private final Thread owner = Thread.currentThread();
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(3, Background::daemon);

  /** Counted and not timed, so that a pause of this process does not pass for HBase's silence. */
  private final AtomicInteger silentPeriods = new AtomicInteger();

  private boolean closed;
  private boolean gaveUp;

  Watchdog(Connection connection, Duration patience) {
    this.connection = connection;
    this.patience = patience;
    repeat(() -> ask(this::master));
    repeat(() -> ask(this::meta));
    repeat(this::count);
  }

  private void repeat(Runnable work) {
    long period = patience.toMillis() / QUESTIONS_PER_WAIT;
    var unused = threads.scheduleWithFixedDelay(work, period, period, TimeUnit.MILLISECONDS);
  }

  private boolean master() throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return admin.isBalancerEnabled();
    }
  }

  private boolean meta() throws IOException {
    try (Table meta = connection.getTable(TableName.META_TABLE_NAME)) {
      return meta.exists(new Get(new byte[1]));
    }
  }

  private void ask(Callable<Boolean> question) {
    try {
      question.call();
      silentPeriods.set(0);
    } catch (Exception silent) {
      LOG.debug("HBase did not answer", silent);
    }
  }

  private synchronized void count() {
    if (!closed && silentPeriods.incrementAndGet() > QUESTIONS_PER_WAIT && !gaveUp) {
      gaveUp = true;
      owner.interrupt();
      try {
        // Whatever the command tries as it unwinds then fails at once.
        connection.close();
      } catch (IOException failed) {
        LOG.warn("Cannot close the connection to HBase", failed);
      }
    }
  }

  @Override
  public synchronized void close() throws RunAborted {
    closed = true;
    threads.shutdownNow();
    if (gaveUp) {
      Thread.interrupted();
      throw new RunAborted(
          "HBase has not answered for "
              + patience.toSeconds()
              + " s (meterflow.hbase.wait-s). Run the command again when it is back.");
    }
  }
}
