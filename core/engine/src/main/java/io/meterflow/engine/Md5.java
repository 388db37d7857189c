package io.meterflow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The MD5 of a serial or of a group's keys, which stands for it in row keys. It sorts as its bytes
 * do.
 */
public record Md5(long high, long low) implements Comparable<Md5> {
  public static final int BYTES = 16;

  /** The number of values that {@link #prefix} takes. */
  public static final long PREFIXES = 1L << 31;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private static final ThreadLocal<MessageDigest> DIGEST =
      ThreadLocal.withInitial(DigestUtils::getMd5Digest);

  public static Md5 firstWith(long prefix) {
    return new Md5(prefix << 33, 0);
  }

  public static Md5 of(String text) {
    return read(DIGEST.get().digest(text.getBytes(UTF_8)), 0);
  }

  public static Md5 read(byte[] bytes, int offset) {
    return new Md5((long) LONGS.get(bytes, offset), (long) LONGS.get(bytes, offset + Long.BYTES));
  }

  /** Keys that cut all digests into equal ranges. */
  public static List<byte[]> splits(int ranges) {
    return IntStream.range(1, ranges)
        .mapToObj(
            range ->
                ByteBuffer.allocate(Short.BYTES)
                    .putShort((short) (range * 0x10000L / ranges))
                    .array())
        .toList();
  }

  /** The first 31 bits, by which work is divided. */
  public int prefix() {
    return (int) (high >>> 33);
  }

  public Packer pack(Packer out) {
    return out.bits(high).bits(low);
  }

  public static Md5 unpack(Unpacker in) {
    return new Md5(in.bits(), in.bits());
  }

  public byte[] toBytes() {
    return writeTo(ByteBuffer.allocate(BYTES)).array();
  }

  public ByteBuffer writeTo(ByteBuffer key) {
    return key.putLong(high).putLong(low);
  }

  @Override
  public int compareTo(Md5 other) {
    return high == other.high
        ? Long.compareUnsigned(low, other.low)
        : Long.compareUnsigned(high, other.high);
  }

  // The generated methods go through method handles, which shows at a call for every row.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Md5 digest && high == digest.high && low == digest.low;
  }

  @Override
  public int hashCode() {
    return (int) low;
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
  }

  /** Those of some names whose digests have a range of prefixes. */
  public static SortedMap<Md5, String> within(
      Collection<String> names, long firstPrefix, long endPrefix) {
    SortedMap<Md5, String> found = new TreeMap<>();
    for (String name : names) {
      Md5 digest = of(name);
      if (digest.prefix() >= firstPrefix && digest.prefix() < endPrefix) {
        found.put(digest, name);
      }
    }
    return found;
  }
}
