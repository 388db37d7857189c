package io.meterflow.runtime.job;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.util.CleanerUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads a local file through a window of mapped memory. Copying through the kernel can cost more
 * than all the rest of a search.
 */
final class MappedFile extends FSInputStream {
  static final int WINDOW_BYTES = 8 << 20;

  private static final String UNREADABLE =
      "the file became shorter while it was read, or its disk failed";

  private final FileChannel file;
  private @Nullable MappedByteBuffer window;
  private long windowStart;
  private long position;

  /** Throws on a file system that cannot map files. */
  MappedFile(File path) throws IOException {
    file = FileChannel.open(path.toPath());
    try {
      moveWindow();
    } catch (IOException refused) {
      file.close();
      throw refused;
    }
  }

  /** The file's size is asked anew, since it may have grown or shrunk. */
  private MappedByteBuffer moveWindow() throws IOException {
    unmap();
    long size = file.size();
    windowStart = Math.min(position, size);
    window =
        file.map(
            FileChannel.MapMode.READ_ONLY, windowStart, Math.min(WINDOW_BYTES, size - windowStart));
    return window;
  }

  @Override
  public synchronized int read(byte[] target, int offset, int wanted) throws IOException {
    MappedByteBuffer mapped =
        window != null && position >= windowStart && position < windowStart + window.limit()
            ? window
            : moveWindow();
    int count = (int) Math.min(wanted, windowStart + mapped.limit() - position);
    if (count <= 0) {
      return wanted == 0 ? 0 : -1;
    }
    try {
      mapped.get((int) (position - windowStart), target, offset, count);
      // Java reports a fault of mapped memory late, but no later than this call.
      if (file.size() < position + count) {
        throw new EOFException(UNREADABLE);
      }
    } catch (InternalError fault) {
      throw new IOException(UNREADABLE, fault);
    }
    position += count;
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public synchronized void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException("Cannot seek to " + target);
    }
    position = target;
  }

  @Override
  public synchronized long getPos() {
    return position;
  }

  @Override
  public synchronized int available() throws IOException {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, file.size() - position));
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  private void unmap() throws IOException {
    MappedByteBuffer mapped = window;
    window = null;
    if (mapped != null && CleanerUtil.UNMAP_SUPPORTED) {
      CleanerUtil.getCleaner().freeBuffer(mapped);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (file) {
      unmap();
    }
  }
}
