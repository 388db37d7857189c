package io.meterflow.plugoutliers.median;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The counts of loads for each plug and hour that a task has met since it last sent them on. */
public final class HourlyCounts {
  private static final long HOUR_SECONDS = 3600;
  private static final int BYTES_PER_PLUG_HOUR = 240;
  private static final int BYTES_PER_LOAD = 64;

  /** Receives the counts. */
  @FunctionalInterface
  public interface Receiver {
    void receive(PlugHour key, LoadCounts counts) throws IOException, InterruptedException;
  }

  private static final class Entry {
    final long house;
    final long hour;
    final long plug;
    final LoadCounts counts = new LoadCounts();

    /** Plugs tend to report in the same order each second, which saves looking them up. */
    Entry follower = this;

    Entry(PlugHour key) {
      house = key.house();
      hour = key.hour();
      plug = key.plug();
    }
  }

  private final long origin;
  private Map<PlugHour, Entry> entries = new HashMap<>();
  private Entry previous = nobody();
  private long bytes;

  /** Hours count from the origin, an unsigned time in seconds. */
  public HourlyCounts(long origin) {
    this.origin = origin;
  }

  private static Entry nobody() {
    return new Entry(new PlugHour(-1, 0, 0));
  }

  /** The time must not be before the origin. */
  public void add(long time, long house, long plug, long load) {
    // Halving both makes the unsigned division a signed one.
    long hour = ((time - origin) >>> 1) / (HOUR_SECONDS / 2);
    Entry entry = previous.follower;
    if (entry.plug != plug || entry.house != house || entry.hour != hour) {
      entry = lookUp(new PlugHour(house, hour, plug));
    }
    previous = entry;
    if (entry.counts.add(load)) {
      bytes += BYTES_PER_LOAD;
    }
  }

  private Entry lookUp(PlugHour key) {
    previous.follower = entries.computeIfAbsent(key, Entry::new);
    return previous.follower;
  }

  /** At most how much memory the counts take. */
  public long bytes() {
    return bytes + (long) entries.size() * BYTES_PER_PLUG_HOUR;
  }

  /** Hands over all counts, and forgets them. */
  public void drain(Receiver receiver) throws IOException, InterruptedException {
    for (Map.Entry<PlugHour, Entry> entry : entries.entrySet()) {
      receiver.receive(entry.getKey(), entry.getValue().counts);
    }
    entries = new HashMap<>();
    previous = nobody();
    bytes = 0;
  }
}
