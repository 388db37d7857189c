package io.meterflow.plugoutliers.median;

import io.meterflow.runtime.FullDisk;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Any number of loads, each with a count and perhaps more than once. What does not fit a few
 * megabytes waits on disk, so the median is found by passes over the list and not by sorting it.
 */
final class LoadList {
  private static final int ENTRY_BYTES = 2 * Long.BYTES;
  private static final int MOST_RANGES = 2048;

  @FunctionalInterface
  private interface Visitor {
    void visit(long load, long count);
  }

  private final HouseHour.Disk disk;
  private final int mostBytes;
  private ByteBuffer buffer = ByteBuffer.allocate(ENTRY_BYTES);
  private @Nullable RandomAccessFile overflow;
  private File overflowName = new File("");
  private long entries;
  private long readings;
  private long least = Long.MAX_VALUE;
  private long most;

  /** The entries in memory must be a power of two. */
  LoadList(HouseHour.Disk disk, int entriesInMemory) {
    this.disk = disk;
    mostBytes = entriesInMemory * ENTRY_BYTES;
  }

  void add(long load, long count) throws IOException {
    if (!buffer.hasRemaining()) {
      if (buffer.capacity() < mostBytes) {
        buffer = ByteBuffer.allocate(2 * buffer.capacity()).put(buffer.flip());
      } else {
        spill();
      }
    }
    buffer.putLong(load).putLong(count);
    entries++;
    readings += count;
    least = Math.min(least, load);
    most = Math.max(most, load);
  }

  private void spill() throws IOException {
    if (overflow == null) {
      overflowName = disk.newFile();
      overflow = new RandomAccessFile(overflowName, "rw");
    }
    try {
      overflow.write(buffer.array(), 0, buffer.position());
    } catch (IOException failed) {
      throw FullDisk.naming(overflowName, failed);
    }
    buffer.clear();
  }

  /** The sum of the counts. */
  long readings() {
    return readings;
  }

  long readingsAbove(long bound) throws IOException {
    long[] above = {0};
    forEach((load, count) -> above[0] += load > bound ? count : 0);
    return above[0];
  }

  /** The sum of the two middle readings, which are one and the same for an odd count. */
  long twiceTheMedian() throws IOException {
    long low = least;
    long high = most;
    long passed = 0;
    while (low < high) {
      Ranges ranges = new Ranges(low, high, (int) Math.min(MOST_RANGES, 2 * entries));
      forEach(ranges);
      int at = 0;
      while (passed + ranges.counts[at] <= (readings - 1) / 2) {
        passed += ranges.counts[at++];
      }
      if (passed + ranges.counts[at] <= readings / 2) {
        return ranges.highs[at] + ranges.lowAfter(at);
      }
      low = ranges.lows[at];
      high = ranges.highs[at];
    }
    return low + high;
  }

  /** The readings between two loads, in ranges of one width. */
  private static final class Ranges implements Visitor {
    final long[] counts;
    final long[] lows;
    final long[] highs;
    private final long low;
    private final long high;
    private final int shift;

    Ranges(long low, long high, int mostRanges) {
      this.low = low;
      this.high = high;
      shift = Long.SIZE - Long.numberOfLeadingZeros((high - low) / mostRanges);
      counts = new long[(int) ((high - low) >>> shift) + 1];
      lows = new long[counts.length];
      highs = new long[counts.length];
      Arrays.fill(lows, Long.MAX_VALUE);
    }

    @Override
    public void visit(long load, long count) {
      if (load >= low && load <= high) {
        int at = (int) ((load - low) >>> shift);
        counts[at] += count;
        lows[at] = Math.min(lows[at], load);
        highs[at] = Math.max(highs[at], load);
      }
    }

    long lowAfter(int range) {
      return Arrays.stream(lows, range + 1, lows.length).min().orElseThrow();
    }
  }

  private void forEach(Visitor visitor) throws IOException {
    if (overflow == null) {
      visit(buffer.position(), visitor);
      return;
    }
    spill();
    overflow.seek(0);
    for (long left = entries * ENTRY_BYTES; left > 0; left -= mostBytes) {
      int bytes = (int) Math.min(left, mostBytes);
      overflow.readFully(buffer.array(), 0, bytes);
      visit(bytes, visitor);
    }
  }

  private void visit(int bytes, Visitor visitor) {
    for (int at = 0; at < bytes; at += ENTRY_BYTES) {
      visitor.visit(buffer.getLong(at), buffer.getLong(at + Long.BYTES));
    }
  }

  void clear() throws IOException {
    buffer.clear();
    entries = 0;
    readings = 0;
    least = Long.MAX_VALUE;
    most = 0;
    if (overflow != null) {
      overflow.close();
      overflow = null;
      Files.delete(overflowName.toPath());
    }
  }
}
