package io.meterflow.readings.text;

import java.io.IOException;
import java.io.Reader;

/**
 * Text in which every line ends with a line feed. After a lone carriage return within quotes,
 * FastCSV would pass over the next line feed, and so lose a line.
 */
public final class LineFeeds extends Reader {
  private final Reader in;
  private boolean afterReturn;

  public LineFeeds(Reader in) {
    this.in = in;
  }

  @Override
  public int read(char[] target, int offset, int wanted) throws IOException {
    int read = in.read(target, offset, wanted);
    int end = offset;
    for (int at = offset; at < offset + read; at++) {
      char next = target[at];
      if (next != '\n' || !afterReturn) {
        target[end++] = next == '\r' ? '\n' : next;
      }
      afterReturn = next == '\r';
    }
    return read <= 0 ? read : end > offset ? end - offset : read(target, offset, wanted);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
