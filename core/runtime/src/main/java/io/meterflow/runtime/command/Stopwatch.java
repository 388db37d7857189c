package io.meterflow.runtime.command;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Times the steps of a run. */
public final class Stopwatch {
  private final Map<String, Duration> laps = new LinkedHashMap<>();
  private long lapStart = System.nanoTime();

  /** Ends a step. The next one starts now. */
  public void lap(String step) {
    long now = System.nanoTime();
    laps.put(step, Duration.ofNanos(now - lapStart));
    lapStart = now;
  }

  public Map<String, Duration> laps() {
    return Collections.unmodifiableMap(laps);
  }
}
