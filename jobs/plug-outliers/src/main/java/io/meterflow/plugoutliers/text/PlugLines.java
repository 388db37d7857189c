package io.meterflow.plugoutliers.text;

import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Reads the lines that start within a range of a file, a block at a time. */
public final class PlugLines implements Closeable {
  /** Receives the lines. Their numbers count from 1 within the range. */
  @FunctionalInterface
  public interface Listener {
    void load(LineParser reading);

    default void rejected(long line, Verdict verdict, String reason, String text) {}
  }

  private final TextFile file;
  private final PlugLayout layout;
  private final Configuration conf;
  private final long start;
  private final LineBlocks blocks;
  private final LineParser parser;
  private long earliestAccepted;
  private long lines;
  private long workLines;
  private long blankLines;

  public PlugLines(TextFile file, PlugLayout layout, Configuration conf, long start, long end) {
    this.file = file;
    this.layout = layout;
    this.conf = conf;
    this.start = start;
    blocks = new LineBlocks(file, conf, start, end);
    parser = new LineParser(layout);
  }

  /** Has loads with an earlier time rejected, as those of a clock that was never set. */
  public void rejectLoadsBefore(long time) {
    earliestAccepted = time;
  }

  /** Reads the next block, and returns its size in bytes, which is 0 at the end. */
  public int readBlock(Listener listener) throws IOException {
    if (!blocks.next()) {
      return 0;
    }
    int at = 0;
    while (at < blocks.end()) {
      at = readLine(at, listener);
    }
    return at;
  }

  private int readLine(int from, Listener listener) throws IOException {
    byte[] text = blocks.bytes();
    Verdict verdict = parser.parse(text, from);
    int end = parser.end();
    lines++;
    if (end - from > Limits.LINE) {
      throw tooLong();
    }
    if (verdict != Verdict.LOAD) {
      passOver(verdict, from, listener);
    } else if (Long.compareUnsigned(parser.time(), earliestAccepted) < 0) {
      passOver(parser.rejectTime(), from, listener);
    } else {
      listener.load(parser);
    }
    return text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
  }

  private void passOver(Verdict verdict, int from, Listener listener) {
    switch (verdict) {
      case WORK -> workLines++;
      case BLANK -> blankLines++;
      default -> {
        String text = blocks.text(from, parser.end());
        PlugLayouts.refuseOtherHeader(file.name(), text, layout);
        listener.rejected(lines, verdict, parser.reason(), text);
      }
    }
  }

  /** To number the line, this reads all of the file before the range. */
  private BadInputException tooLong() throws IOException {
    long line = lines;
    if (start > 0) {
      try (PlugLines earlier = new PlugLines(file, layout, conf, 0, start)) {
        while (earlier.readBlock(reading -> {}) > 0) {
          line = lines + earlier.lines;
        }
      }
    }
    return Limits.exceeded(file.name() + ", line " + line, "the line", Limits.LINE);
  }

  public long lines() {
    return lines;
  }

  public long workLines() {
    return workLines;
  }

  public long blankLines() {
    return blankLines;
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
