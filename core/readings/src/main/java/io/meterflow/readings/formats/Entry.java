package io.meterflow.readings.formats;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.command.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Where a file lies in a zip, so that a task goes straight to it. A gzip stream within a zip is an
 * entry of that entry.
 */
record Entry(String name, int method, long offset, long packedSize, long size, long checksum) {
  static final int DEFLATE64 = 9;
  private static final int GZIP = -1;
  private static final int BUFFER = 1 << 16;

  static Entry gzip(String name, long size) {
    return new Entry(name, GZIP, 0, 0, size, 0);
  }

  boolean isGzip() {
    return method == GZIP;
  }

  /** Its bytes, from a stream that starts at its offset. */
  @SuppressWarnings("deprecation") // Hadoop 3.3's commons-io has no builders.
  InputStream unpack(InputStream outer) throws IOException {
    if (isGzip()) {
      try {
        // The JDK's reader takes a damaged member after the first for the end of the file.
        return new GzipCompressorInputStream(outer, /* decompressConcatenated= */ true);
      } catch (IOException damaged) {
        outer.close();
        throw damaged;
      }
    }
    InputStream packed = new BoundedInputStream(outer, packedSize);
    return new Checked(
        switch (method) {
          case ZipEntry.STORED -> packed;
          case DEFLATE64 -> new Deflate64CompressorInputStream(new BufferedInputStream(packed));
          default -> inflate(packed);
        });
  }

  private InputStream inflate(InputStream packed) {
    return new InflaterInputStream(
        packed, new Inflater(true), (int) Math.min(BUFFER, packedSize + 1)) {
      @Override
      public void close() throws IOException {
        inf.end();
        super.close();
      }
    };
  }

  /** Stops at the first byte past the stated size, on which the limits were checked. */
  private final class Checked extends CheckedInputStream {
    private long count;

    Checked(InputStream in) {
      super(in, new CRC32());
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int from, int wanted) throws IOException {
      int read;
      try {
        read = super.read(target, from, wanted);
      } catch (IllegalStateException
          | IllegalArgumentException
          | IndexOutOfBoundsException damaged) {
        throw new IOException(damaged);
      }
      count += Math.max(0, read);
      if (count > size || (read < 0 && count < size)) {
        throw new ZipException(
            "its size is not the " + Words.number(size) + " bytes that the zip states");
      }
      if (read < 0 && getChecksum().getValue() != checksum) {
        throw new ZipException("its checksum is wrong");
      }
      return read;
    }
  }

  void pack(Packer out) {
    out.text(name).signed(method).count(offset).count(packedSize).count(size).count(checksum);
  }

  static Entry read(Unpacker in) {
    return new Entry(in.text(), (int) in.signed(), in.count(), in.count(), in.count(), in.count());
  }
}
