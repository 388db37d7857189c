package io.meterflow.plugoutliers.job;

import static java.util.Objects.requireNonNull;

import io.meterflow.plugoutliers.text.Verdict;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * What map tasks tell the client: rejected lines, and each range's length and earliest time. A task
 * knows a line's number only within its range, so the client adds up the ranges before it.
 */
final class RangeNotes implements Closeable {
  private static final Listing REJECTED = new Listing("rejected");
  private static final Listing RANGES = new Listing("ranges");

  record Rejection(String file, long line, Verdict verdict, String reason, String text) {}

  /** Receives rejections in the order of the input. Returns whether it wants more. */
  @FunctionalInterface
  interface Visitor {
    boolean visit(Rejection rejection) throws IOException;
  }

  private final Listing.Writer rejections;
  private final Listing.Writer ranges;

  RangeNotes(TaskAttemptContext task) {
    rejections = REJECTED.writer(task);
    ranges = RANGES.writer(task);
  }

  void rejected(FileRange range, long line, Verdict verdict, String reason, String text) {
    rejections.add(
        key(range, line), entry(range, line).text(verdict.name()).text(reason).text(text));
  }

  void ended(FileRange range, long lines, Earliest earliest) {
    ranges.add(key(range, 0), earliest.pack(entry(range, lines)));
  }

  private static byte[] key(FileRange range, long line) {
    return ByteBuffer.allocate(3 * Long.BYTES)
        .putLong(range.file())
        .putLong(range.start())
        .putLong(line)
        .array();
  }

  private static Packer entry(FileRange range, long line) {
    return new Packer().count(range.file()).count(range.start()).count(range.end()).count(line);
  }

  private static FileRange range(Unpacker entry) {
    return new FileRange(entry.smallCount(), entry.count(), entry.count());
  }

  @Override
  public void close() throws IOException {
    try (ranges) {
      rejections.close();
    }
  }

  /** The true origin of the times that a finished job met. */
  static Origin origin(Configuration conf, Path jobOutput) throws IOException {
    Earliest earliest = new Earliest();
    RANGES.read(
        conf,
        jobOutput,
        entry -> {
          range(entry);
          entry.count();
          earliest.add(Earliest.unpack(entry));
          return true;
        });
    return earliest.origin();
  }

  static void readRejections(PlugFiles files, Configuration conf, Path jobOutput, Visitor visitor)
      throws IOException {
    Map<FileRange, Long> linesBefore = new HashMap<>();
    long[] linesOfFile = new long[files.sources().size()];
    RANGES.read(
        conf,
        jobOutput,
        entry -> {
          FileRange range = range(entry);
          linesBefore.put(range, linesOfFile[range.file()]);
          linesOfFile[range.file()] += entry.count();
          return true;
        });
    REJECTED.read(
        conf,
        jobOutput,
        entry -> {
          FileRange range = range(entry);
          return visitor.visit(
              new Rejection(
                  files.name(range.file()),
                  requireNonNull(linesBefore.get(range)) + entry.count(),
                  Verdict.valueOf(entry.text()),
                  entry.text(),
                  entry.text()));
        });
  }
}
