package io.meterflow.engine.history;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Does some work for each of many meters, and reads their histories a batch at a time. Work that
 * finds that it needs more days is started again once those are read, so it must read all that it
 * needs before it has any effect, and may finish after later meters.
 */
public final class MeterBatches {
  private static final int BYTES_PER_METER = 1000;
  private static final int OVERHEAD_PER_CELL = 250;

  /** Until some have been read, cells are taken to be those of a meter read every few seconds. */
  private static final int FIRST_GUESS_BYTES = 16 << 10;

  /** One meter's work. */
  @FunctionalInterface
  public interface Work {
    void run() throws IOException, InterruptedException;
  }

  private record Entry(Work work, long heldBytes, List<MeterHistory> histories) {}

  private final long batchBytes;
  private List<Entry> batch = new ArrayList<>();
  private long bytes;
  private long bytesPerCell = FIRST_GUESS_BYTES;

  /** The heap is what one task may use, in bytes. */
  public MeterBatches(long heap) {
    batchBytes = Math.min(16L << 20, heap / 16);
  }

  /** The bytes are what the work holds until it has run, beside its histories. */
  public void add(List<MeterHistory> histories, long heldBytes, Work work)
      throws IOException, InterruptedException {
    batch.add(new Entry(work, heldBytes, histories));
    bytes += BYTES_PER_METER + heldBytes;
    for (MeterHistory history : histories) {
      bytes += bytesPerCell * history.wanted().size();
    }
    if (bytes >= batchBytes) {
      runBatch();
    }
  }

  /** Runs all work that is left. */
  public void finish() throws IOException, InterruptedException {
    while (!batch.isEmpty()) {
      runBatch();
    }
  }

  private void runBatch() throws IOException, InterruptedException {
    Deque<Entry> entries = new ArrayDeque<>(batch);
    batch = new ArrayList<>();
    bytes = 0;
    fetch(entries);
    Deque<Entry> unfinished = new ArrayDeque<>();
    while (!entries.isEmpty()) {
      Entry entry = entries.removeFirst();
      try {
        entry.work.run();
      } catch (MeterHistory.MoreDaysWanted more) {
        unfinished.add(entry);
      }
    }
    // They get batches of their own, so that their wide ranges of days do not slow the next scan.
    while (!unfinished.isEmpty()) {
      Entry entry = unfinished.removeFirst();
      add(entry.histories, entry.heldBytes, entry.work);
    }
    finish();
  }

  private void fetch(Collection<Entry> entries) throws IOException {
    Map<CellReader, List<MeterHistory>> byReader =
        entries.stream()
            .flatMap(entry -> entry.histories.stream())
            .collect(Collectors.groupingBy(MeterHistory::reader));
    long cells = 0;
    long packed = 0;
    for (Map.Entry<CellReader, List<MeterHistory>> reader : byReader.entrySet()) {
      reader.getKey().fetch(reader.getValue());
      for (MeterHistory history : reader.getValue()) {
        history.markRead();
        cells += history.cells();
        packed += history.bytes();
      }
    }
    bytesPerCell = OVERHEAD_PER_CELL + (cells == 0 ? bytesPerCell / 4 : packed / cells);
  }
}
