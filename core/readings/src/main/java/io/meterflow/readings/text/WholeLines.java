package io.meterflow.readings.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The bytes of the lines that start within a range of a file. Ranges that tile a file share no
 * line.
 */
final class WholeLines extends InputStream {
  /** More bytes than a line within the limit can have. */
  private static final int FARTHEST_LINE_END = 1 << 19;

  private final FSDataInputStream in;
  private long left;

  /** The length is that when the run began, so every task sees the same file while it grows. */
  WholeLines(FSDataInputStream in, long start, long end, long length) throws IOException {
    this.in = in;
    long from = nextLineStart(start, length);
    // A range deep within an overlong line is empty: the one in which the line starts refuses it.
    if (from < Math.min(end, length) && from < start + FARTHEST_LINE_END) {
      left = nextLineStart(end, length) - from;
      in.seek(from);
    }
  }

  private long nextLineStart(long offset, long length) throws IOException {
    return offset == 0 || offset >= length
        ? Math.min(offset, length)
        : LineStarts.find(
            in, length, new byte[0], offset, Math.min(length, offset + FARTHEST_LINE_END));
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    if (wanted == 0) {
      return 0;
    }
    if (left == 0) {
      return -1;
    }
    int count = in.read(target, offset, (int) Math.min(wanted, left));
    if (count < 0) {
      throw new EOFException("the file became shorter while it was read");
    }
    left -= count;
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
