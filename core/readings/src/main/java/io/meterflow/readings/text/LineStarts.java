package io.meterflow.readings.text;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Finds where lines start in a file whose line ends are single bytes: LF, CRLF or CR. */
final class LineStarts {
  private static final int CHUNK_BYTES = 1 << 12;

  private LineStarts() {}

  /**
   * The offset of the first line that starts with a prefix, from one offset above 0 up to another;
   * else that other offset.
   */
  static long find(FSDataInputStream in, long length, byte[] prefix, long from, long to)
      throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    byte previous = 0;
    int matched = -1;
    in.seek(from - 1);
    for (long at = from - 1; at < length; ) {
      int count = (int) Math.min(chunk.length, length - at);
      in.readFully(chunk, 0, count);
      for (int i = 0; i < count; i++, at++) {
        boolean starts = previous == '\n' || (previous == '\r' && chunk[i] != '\n');
        if (at >= to && (starts || matched < 0)) {
          return to;
        }
        matched = starts ? 0 : matched;
        if (matched == prefix.length) {
          return at - matched;
        }
        previous = chunk[i];
        matched = matched >= 0 && previous == prefix[matched] ? matched + 1 : -1;
      }
    }
    return to;
  }
}
