package io.meterflow.runtime;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work that runs beside the caller's, and whose failure reaches the caller unchanged. */
public final class Background<T> {
  private final FutureTask<T> task;

  private Background(Callable<T> work) {
    task = new FutureTask<>(work);
  }

  public static <T> Background<T> start(Callable<T> work) {
    Background<T> background = new Background<>(work);
    daemon(background.task).start();
    return background;
  }

  public static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "meterflow-background");
    thread.setDaemon(true);
    return thread;
  }

  /** A function that may fail on a file. */
  @FunctionalInterface
  public interface Step<A, B> {
    B apply(A argument) throws IOException;
  }

  /**
   * Applies a step to each argument on all cores. The failure of the earliest argument is the one
   * thrown.
   */
  public static <A, B> List<B> map(List<A> arguments, Step<A, B> step)
      throws IOException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<Background<B>> all =
          arguments.stream().map(argument -> new Background<>(() -> step.apply(argument))).toList();
      all.forEach(background -> pool.execute(background.task));
      List<B> results = new ArrayList<>();
      for (Background<B> background : all) {
        results.add(background.await());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Waits for a while at most, and returns whether the work has ended, well or badly. */
  public boolean endsWithin(Duration patience) throws InterruptedException {
    try {
      task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException ended) {
      return task.isDone();
    }
  }

  /** Waits for a while at most, and then interrupts the work. */
  public T await(Duration patience) throws IOException, InterruptedException, TimeoutException {
    try {
      if (!endsWithin(patience)) {
        throw new TimeoutException();
      }
      return await();
    } finally {
      cancel();
    }
  }

  /** Interrupts the work, unless it has ended. */
  public void cancel() {
    task.cancel(true);
  }

  public T await() throws IOException, InterruptedException {
    try {
      return task.get();
    } catch (ExecutionException failed) {
      Throwable cause = failed.getCause();
      if (cause instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof IOException io ? io : new IOException(cause);
    }
  }
}
