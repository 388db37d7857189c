package io.meterflow.tables.state;

import io.meterflow.runtime.OwnedPaths;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.RunAborted;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.YarnJobs;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The lock that ingest and aggregation share. It is a cell that its holder rewrites every second,
 * so it needs no rights beyond those on the tables.
 */
public final class RunLock implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(RunLock.class);
  public static final byte[] ROW = Bytes.toBytes("k");
  private static final byte[] HOLDER = Bytes.toBytes("holder");
  private static final byte[] FREE = {};
  private static final long BEAT_MILLIS = 1000;

  /**
   * A process that seems gone must also miss some beats, since a host can hide those of other
   * users.
   */
  private static final Duration LOCAL_LEASE = Duration.ofMillis(3 * BEAT_MILLIS);

  private record Holder(String run, String description, boolean onYarn) {
    byte[] pack() {
      return new Packer().text(run).text(description).flag(onYarn).toByteArray();
    }

    static Holder unpack(byte[] packed) {
      Unpacker in = new Unpacker(packed);
      return new Holder(in.text(), in.text(), in.flag());
    }

    String jobTag() {
      return YarnJobs.tagOf(run);
    }
  }

  private final StateTable state;
  private final Holder self;
  private final boolean takenOver;
  private final Thread owner = Thread.currentThread();
  private final Thread heart = new Thread(this::beat, "meterflow-lock");
  private final CountDownLatch released = new CountDownLatch(1);

  private volatile boolean lost;

  private RunLock(StateTable state, Holder self, boolean takenOver) {
    this.state = state;
    this.self = self;
    this.takenOver = takenOver;
    heart.setDaemon(true);
    heart.start();
  }

  public static RunLock acquire(
      StateTable state, String activity, Configuration conf, Settings settings, Console console)
      throws IOException, InterruptedException {
    Duration patience =
        Duration.ofSeconds(
            settings.get("meterflow.lock.wait-s", Parsers.wholeNumber(0, Integer.MAX_VALUE)));
    Duration lease =
        Duration.ofSeconds(
            settings.get("meterflow.lock.lease-s", Parsers.wholeNumber(3, Integer.MAX_VALUE)));
    Holder self =
        new Holder(
            OwnedPaths.newName(""),
            activity
                + " by "
                + System.getProperty("user.name")
                + " (process "
                + ProcessHandle.current().pid()
                + " on "
                + NetUtils.getLocalHostname()
                + ", started "
                + Instant.now().truncatedTo(ChronoUnit.SECONDS)
                + ")",
            !Engine.inProcess(conf));
    long start = System.nanoTime();
    Silence silence = new Silence();
    for (boolean told = false; ; Thread.sleep(BEAT_MILLIS / 4)) {
      Cell cell = state.get(ROW).getColumnLatestCell(StateTable.FAMILY, HOLDER);
      if (cell == null || cell.getValueLength() == 0) {
        if (swap(state, FREE, self.pack())) {
          return new RunLock(state, self, false);
        }
        continue;
      }
      Holder other = Holder.unpack(CellUtil.cloneValue(cell));
      boolean goneFromHere = OwnedPaths.hasEndedHere(other.run);
      silence.observe(cell.getTimestamp(), System.nanoTime());
      if (silence.outlasts(goneFromHere ? LOCAL_LEASE : lease)) {
        // Its jobs stop first, so that a failure here leaves them to the next run.
        if (other.onYarn) {
          YarnJobs.killTagged(conf, other.jobTag());
        }
        if (swap(state, other.pack(), self.pack())) {
          console.warn("Took over the lock of " + other.description + ", which had died.");
          return new RunLock(state, self, true);
        }
      } else if (silence.wasBroken() && System.nanoTime() - start >= patience.toNanos()) {
        throw new IOException(
            "The lock in "
                + state.name()
                + " is held by "
                + other.description
                + ". Try again when it has finished, or raise meterflow.lock.wait-s.");
      } else if (!goneFromHere && !told) {
        console.warn(
            "Waiting for the lock in "
                + state.name()
                + ", which is held by "
                + other.description
                + ".");
        told = true;
      }
    }
  }

  /** The cell is emptied, never deleted: a deletion would hide a put of the same millisecond. */
  private static boolean swap(StateTable state, byte[] expected, byte[] wanted) throws IOException {
    CheckAndMutate.Builder check = CheckAndMutate.newBuilder(ROW);
    try (Table table = state.table()) {
      return table
          .checkAndMutate(
              (expected.length == 0
                      ? check.ifNotExists(StateTable.FAMILY, HOLDER)
                      : check.ifEquals(StateTable.FAMILY, HOLDER, expected))
                  .build(new Put(ROW).addColumn(StateTable.FAMILY, HOLDER, wanted)))
          .isSuccess();
    }
  }

  private void beat() {
    try {
      while (!lost && !released.await(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          check();
        } catch (IOException failed) {
          LOG.warn("Cannot renew the lock", failed);
        }
      }
      if (lost && released.getCount() > 0) {
        owner.interrupt();
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Renews the lock, or throws if another run has taken it. Call it before anything is committed.
   */
  public synchronized void check() throws IOException {
    if (released.getCount() > 0 && !swap(state, self.pack(), self.pack())) {
      lost = true;
      throw lostLock();
    }
  }

  private RunAborted lostLock() {
    return new RunAborted(
        "Another run took over the lock in "
            + state.name()
            + " while this one was silent. Run the command again.");
  }

  public String jobTag() {
    return self.jobTag();
  }

  public boolean wasTakenOver() {
    return takenOver;
  }

  private synchronized void release() {
    released.countDown();
    // A process that is told to end may leave jobs and snapshots, which a takeover clears away.
    if (!lost && !ShutdownHookManager.get().isShutdownInProgress()) {
      try {
        swap(state, self.pack(), FREE);
      } catch (IOException failed) {
        LOG.warn("Cannot release the lock; it will lapse", failed);
      }
    }
  }

  @Override
  public void close() throws IOException {
    release();
    if (lost) {
      throw lostLock();
    }
  }
}
