package io.meterflow.operations.status;

import io.meterflow.runtime.Causes;
import io.meterflow.runtime.command.Console;
import java.io.IOException;
import java.time.Duration;

/** Repeats a question that fails, since jobs run on while Oozie or the NameNode restarts. */
record Polls(Console console, Duration patience, Duration pause) {
  /** A question that changes nothing. */
  @FunctionalInterface
  interface Question<T> {
    T ask() throws IOException;
  }

  <T> T answerTo(Question<T> question) throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (boolean first = true; ; first = false) {
      try {
        return question.ask();
      } catch (IOException failed) {
        if (System.nanoTime() - start >= patience.toNanos()) {
          throw new IOException(
              "Gave up waiting, but the job was not stopped. 'meterflow status' shows how it goes"
                  + " on. "
                  + Causes.of(failed),
              failed);
        }
        if (first) {
          console.warn("Cannot see how the job is doing, and will ask again. " + Causes.of(failed));
        }
        Thread.sleep(pause.toMillis());
      }
    }
  }
}
