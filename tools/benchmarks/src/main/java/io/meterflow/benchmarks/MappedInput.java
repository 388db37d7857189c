package io.meterflow.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.file.SeekableInput;
import org.apache.commons.io.input.MemoryMappedFileInputStream;

/** Lets a peer read through mapped memory, as Meterflow does. */
final class MappedInput implements SeekableInput {
  private static final int WINDOW_BYTES = 8 << 20;

  private final File file;
  private final long length;
  private InputStream in;
  private long position;

  MappedInput(File file) throws IOException {
    this.file = file;
    length = file.length();
    in = open(file, 0);
  }

  static InputStream open(File file, long start) throws IOException {
    InputStream in =
        MemoryMappedFileInputStream.builder().setFile(file).setBufferSize(WINDOW_BYTES).get();
    in.skipNBytes(start);
    return in;
  }

  @Override
  public void seek(long target) throws IOException {
    in.close();
    in = open(file, target);
    position = target;
  }

  @Override
  public long tell() {
    return position;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    int count = in.read(target, offset, wanted);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
