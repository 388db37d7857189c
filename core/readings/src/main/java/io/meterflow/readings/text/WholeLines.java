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
  private final FSDataInputStream in;
  private final long end;

  /** The length when the run began, so that every task sees the same file while it grows. */
  private final long length;

  private long position;
  private boolean betweenLines = true;

  WholeLines(FSDataInputStream in, long start, long end, long length) throws IOException {
    this.in = in;
    this.end = Math.min(end, length);
    this.length = length;
    position = start;
    if (start > 0 && start < this.end) {
      in.seek(start - 1);
      while (in.read() != '\n' && position < this.end) {
        position++;
      }
    }
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    if (wanted == 0) {
      return 0;
    }
    if (position >= length || (position >= end && betweenLines)) {
      return -1;
    }
    int count = in.read(target, offset, (int) Math.min(wanted, Math.max(1, end - position)));
    if (count < 0) {
      throw new EOFException("the file became shorter while it was read");
    }
    position += count;
    betweenLines = target[offset + count - 1] == '\n';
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
