package io.meterflow.recordfinder.avro;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Avro's binary encoding: what stands at a position, and where it ends. These take the position as
 * an argument so that a {@link Skipper} can keep it in a register.
 */
final class Encoding {
  private static final int MAX_DEPTH = 500;

  /** Nulls and empty records take no bytes, so a count may exceed the bytes that are left. */
  private static final int MAX_EMPTY_ITEMS = 1 << 20;

  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Encoding() {}

  static long numberAt(byte[] bytes, int at) {
    long zigzag = zigzagAt(bytes, at);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** A length, count or branch as it is stored: twice its value, and odd if that is negative. */
  static int doubledAt(byte[] bytes, int at) {
    return bytes[at] >= 0 ? bytes[at] : narrowed(zigzagAt(bytes, at));
  }

  private static int narrowed(long doubled) {
    if (doubled < 0 || doubled > Integer.MAX_VALUE) {
      throw new DamagedException("a length or count is larger than its block");
    }
    return (int) doubled;
  }

  private static long zigzagAt(byte[] bytes, int at) {
    long bits = 0;
    for (int next = at, shift = 0; shift < Long.SIZE; next++, shift += 7) {
      bits |= (bytes[next] & 0x7fL) << shift;
      if (bytes[next] >= 0) {
        return bits;
      }
    }
    throw new DamagedException("a number is too long");
  }

  /** A number's last byte has no high bit. Looking at eight at once saves a mispredicted branch. */
  static int afterNumber(byte[] bytes, int at) {
    int next = at;
    long lastBytes;
    while ((lastBytes = ~wordAt(bytes, next) & HIGH_BITS) == 0) {
      next += Long.BYTES;
    }
    return next + 1 + (Long.numberOfTrailingZeros(lastBytes) >>> 3);
  }

  private static long wordAt(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? (long) WORDS.get(bytes, at)
        : (long) WORDS.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
  }

  /** For a length, count or branch, which the processor can expect to be one byte. */
  static int afterSmallNumber(byte[] bytes, int at) {
    return bytes[at] >= 0 ? at + 1 : afterNumber(bytes, at);
  }

  static int lengthAt(byte[] bytes, int at) {
    int doubled = doubledAt(bytes, at);
    if ((doubled & 1) != 0) {
      throw overrun();
    }
    return doubled >> 1;
  }

  static int afterSized(byte[] bytes, int at, int end) {
    return afterFixed(afterSmallNumber(bytes, at), end, lengthAt(bytes, at));
  }

  static int afterFixed(int at, int end, int width) {
    if (width > end - at) {
      throw overrun();
    }
    return at + width;
  }

  static DamagedException noSuchChoice() {
    return new DamagedException("a value is of a type or symbol that the schema lacks");
  }

  /** The number of items in a stretch of an array or map, or 0 at its end. */
  static int itemsAt(byte[] bytes, int at, int end) {
    return plausible((doubledAt(bytes, at) + 1) >>> 1, end - at);
  }

  /** A negative count is followed by the stretch's size. */
  static int afterItemCount(byte[] bytes, int at) {
    int next = afterSmallNumber(bytes, at);
    return (bytes[at] & 1) != 0 ? afterNumber(bytes, next) : next;
  }

  static int plausible(long count, int remaining) {
    if (count < 0 || count > remaining + MAX_EMPTY_ITEMS) {
      throw new DamagedException("a count is larger than its block");
    }
    return (int) count;
  }

  static int deeper(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new DamagedException("values are nested more than " + MAX_DEPTH + " levels deep");
    }
    return depth + 1;
  }

  static DamagedException overrun() {
    return new DamagedException("a value runs past the end of its block");
  }
}
