package io.meterflow.recordfinder.avro;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.meterflow.runtime.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;
import org.xerial.snappy.Snappy;

/** Avro's standard codecs. Its own classes for them put no bound on what a block unpacks to. */
public final class Codec {
  static final int MAX_BLOCK_BYTES = 128 << 20;

  private static final int MAX_XZ_KIBIBYTES = 128 << 10;
  private static final int CHUNK_BYTES = 1 << 16;

  private final String name;
  private byte[] unpacked = {};

  Codec(String name) {
    if (!List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard").contains(name)) {
      throw new DamagedException(
          "its codec " + BadInputException.quote(name) + " is not one of Avro's standard six");
    }
    this.name = name;
  }

  /** A class from each library that a cluster lacks. */
  public static List<Class<?>> libraries() {
    return List.of(ZstdInputStreamNoFinalizer.class, XZInputStream.class);
  }

  /** The block's records. They last until the next call. */
  Cursor unpack(byte[] bytes, int from, int length) {
    InputStream packed = new ByteArrayInputStream(bytes, from, length);
    try {
      return switch (name) {
        case "deflate" -> inflate(packed);
        case "snappy" -> unsnap(bytes, from, length - Integer.BYTES);
        case "bzip2" -> drain(new BZip2CompressorInputStream(packed));
        case "xz" ->
            drain(new XZInputStream(packed, MAX_XZ_KIBIBYTES, BasicArrayCache.getInstance()));
        case "zstandard" ->
            drain(new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE));
        default -> new Cursor(bytes, from, from + length);
      };
    } catch (IOException failed) {
      throw new DamagedException(name + " cannot unpack it (" + failed.getMessage() + ")");
    }
  }

  private Cursor inflate(InputStream packed) throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      return drain(new InflaterInputStream(packed, inflater, CHUNK_BYTES / 4));
    } finally {
      inflater.end();
    }
  }

  private Cursor unsnap(byte[] bytes, int from, int length) throws IOException {
    if (length <= 0) {
      throw Encoding.overrun();
    }
    reserve(Snappy.uncompressedLength(bytes, from, length));
    int size = Snappy.uncompress(bytes, from, length, unpacked, 0);
    CRC32 checksum = new CRC32();
    checksum.update(unpacked, 0, size);
    if ((int) checksum.getValue() != ByteBuffer.wrap(bytes).getInt(from + length)) {
      throw new DamagedException("its checksum is wrong");
    }
    return new Cursor(unpacked, 0, size);
  }

  private Cursor drain(InputStream stream) throws IOException {
    try (stream) {
      int size = 0;
      for (int read = 0; read >= 0; read = stream.read(unpacked, size, unpacked.length - size)) {
        size += read;
        reserve(size);
      }
      return new Cursor(unpacked, 0, size);
    }
  }

  /** Makes room for that many bytes and at least one more. */
  private void reserve(int size) {
    requireSize(size);
    if (size >= unpacked.length) {
      unpacked = Arrays.copyOf(unpacked, Math.min(2 * size, MAX_BLOCK_BYTES) + CHUNK_BYTES);
    }
  }

  static int requireSize(long size) {
    if (size < 0 || size > MAX_BLOCK_BYTES) {
      throw new DamagedException(
          "its size is not between 0 and the limit of " + (MAX_BLOCK_BYTES >> 20) + " MiB");
    }
    return (int) size;
  }
}
