package io.meterflow.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.io.BytesWritable;

/** Reads back what a {@link Packer} packed, in the same order. */
public final class Unpacker {
  private final byte[] bytes;
  private final int end;
  private int position;
  private int lengths;

  public Unpacker(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public Unpacker(BytesWritable packed) {
    this(packed.getBytes(), 0, packed.getLength());
  }

  public Unpacker(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.position = offset;
    this.end = offset + length;
  }

  public boolean hasMore() {
    return position < end;
  }

  public long count() {
    int at = position;
    long value = 0;
    byte next;
    int shift = 0;
    do {
      next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0);
    position = at;
    return value;
  }

  public int smallCount() {
    return (int) count();
  }

  public long signed() {
    long folded = count();
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** The first number of a {@link Packer#pair}. {@link #secondOfPair} must follow. */
  public long firstOfPair() {
    lengths = bytes[position++];
    return ofPair(lengths & 7);
  }

  public long secondOfPair() {
    return ofPair(lengths >> 3);
  }

  /** It reads the eight bytes up to the number's end, which may be that of the array. */
  private long ofPair(int extraBytes) {
    position += 1 + extraBytes;
    long folded = (long) Packer.LONGS.get(bytes, position - Long.BYTES) >>> (56 - 8 * extraBytes);
    return (folded >>> 1) ^ -(folded & 1);
  }

  public boolean flag() {
    return count() != 0;
  }

  public double real() {
    return Double.longBitsToDouble(bits());
  }

  public long bits() {
    position += Long.BYTES;
    return (long) Packer.LONGS.get(bytes, position - Long.BYTES);
  }

  public String text() {
    int length = smallCount();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public <T> List<T> list(Function<Unpacker, T> unpack) {
    int size = smallCount();
    List<T> values = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      values.add(unpack.apply(this));
    }
    return values;
  }

  public byte[] bytes() {
    int length = smallCount();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }
}
