package io.meterflow.loader;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in loading files together with the others. Every node calls {@link #start}, then
 * {@link #run} equally often, then {@link #stop}. In each run, every record reaches exactly one
 * thread of one node, or else the run throws on all of them.
 *
 * <pre>{@code
 * try (Loader<LongWritable, Text> loader = Loader.ofLines(id, nodes, new LoaderConfig(input))) {
 *   loader.start();
 *   loader.run((records, localThread) -> {
 *     while (records.hasNext()) {
 *       use(records.next());
 *     }
 *   });
 * }
 * }</pre>
 */
public final class Loader<K, V> implements AutoCloseable {
  /** What each thread does. It is called once a run, with a number from 0 up to the threads. */
  @FunctionalInterface
  public interface Task<K, V> {
    void run(Records<K, V> records, int localThread) throws Exception;
  }

  private final Setup setup;
  private final Input<K, V> input;
  private final AtomicBoolean busy = new AtomicBoolean();
  private volatile boolean stopped;
  private volatile @Nullable Link link;
  private @Nullable Master master;
  private @Nullable Closeable server;

  private Loader(Setup setup, Input<K, V> input) {
    this.setup = setup;
    this.input = input;
  }

  /** A loader of lines, whose keys are byte offsets. The id says which of the nodes this is. */
  public static Loader<LongWritable, Text> ofLines(int id, List<Node> nodes, LoaderConfig config) {
    return of(LinesFormat::new, id, nodes, config);
  }

  /** A loader of any format of files, such as {@code SequenceFileInputFormat::new}. */
  public static <K, V> Loader<K, V> of(
      Supplier<? extends InputFormat<K, V>> format, int id, List<Node> nodes, LoaderConfig config) {
    return new Loader<>(Setup.of(id, nodes, config), new Input<>(format, config));
  }

  /** Returns once every node has started. They may do so in any order. */
  public void start() throws IOException, InterruptedException {
    connect().join();
  }

  private synchronized Link connect() throws IOException, InterruptedException {
    if (link != null || stopped) {
      throw new IllegalStateException("A loader starts only once.");
    }
    String work = input.describe() + " on " + setup.nodes();
    if (setup.self().id() == 0) {
      master = new Master(setup, work);
      server = setup.nodes().size() > 1 ? Wire.serve(master, setup) : null;
    }
    Link made = new Link(master == null ? Wire.connect(setup) : master, setup, work);
    link = made;
    return made;
  }

  /**
   * Loads the input as it now stands, and returns once all nodes are through.
   *
   * @throws LoaderException if a task threw or left records unread, or a node died or stopped, here
   *     or anywhere else. The loader cannot run again after that.
   */
  public LoadReport run(Task<K, V> task) throws IOException, InterruptedException {
    Link started = link;
    if (started == null || stopped || !busy.compareAndSet(false, true)) {
      throw new IllegalStateException("Call run after start and before stop, one call at a time.");
    }
    try {
      started.throwIfEnded();
      if (master != null) {
        offerBlocks(master, started);
      }
      return started.finishRun(new Crew<>(setup, input, started).run(task));
    } catch (InterruptedException interrupted) {
      started.fail("was interrupted", interrupted);
      throw interrupted;
    } finally {
      busy.set(false);
    }
  }

  private void offerBlocks(Master own, Link started) throws LoaderException, InterruptedException {
    try {
      own.offer(input.blocks());
    } catch (FileNotFoundException | InvalidInputException | AccessControlException unusable) {
      throw started.refuse(
          "Cannot load the input: " + unusable.getMessage() + ". Check the path.", unusable);
    } catch (IOException | RuntimeException failed) {
      throw started.fail("cannot list the input: " + failed, failed);
    }
  }

  /** Leaves the group, which ends any run that is under way. It may be called more than once. */
  public synchronized void stop() throws IOException {
    if (stopped) {
      return;
    }
    stopped = true;
    try (Closeable listening = server) {
      if (link != null) {
        link.leave();
      }
      if (master != null) {
        master.awaitDepartures();
      }
    }
  }

  @Override
  public void close() throws IOException {
    stop();
  }
}
