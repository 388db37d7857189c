package io.meterflow.daiadlauncher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** Passes a child's lines on to a stream, which the scheduler may have tied to its log. */
final class Relay {
  private static final int KEPT_LINES = 20;

  private final Deque<String> lastLines = new ArrayDeque<>();
  private final Thread thread;

  private Relay(InputStream from, PrintStream to) {
    thread = new Thread(() -> copy(from, to), "meterflow-output");
    thread.setDaemon(true);
  }

  static Relay start(InputStream from, PrintStream to) {
    Relay relay = new Relay(from, to);
    relay.thread.start();
    return relay;
  }

  /** Waits for the end of the output, and returns its last lines. */
  String finish() throws InterruptedException {
    thread.join();
    return String.join("\n", lastLines);
  }

  private void copy(InputStream from, PrintStream to) {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(from, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        to.println(line);
        lastLines.addLast(line);
        if (lastLines.size() > KEPT_LINES) {
          lastLines.removeFirst();
        }
      }
    } catch (IOException closed) {
      lastLines.addLast("The rest of the output is lost: " + closed.getMessage());
    }
  }
}
