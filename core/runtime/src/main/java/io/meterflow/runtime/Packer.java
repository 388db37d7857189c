package io.meterflow.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.apache.hadoop.io.BytesWritable;

/**
 * Packs values into bytes for {@link Unpacker}. Hadoop's own buffers take a lock for each byte,
 * which costs more than parsing the reading did.
 */
public final class Packer {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes;
  private int size;

  public Packer() {
    this(256);
  }

  public Packer(int capacity) {
    bytes = new byte[capacity];
  }

  /** Packs a number that is usually small and not negative. */
  public Packer count(long value) {
    byte[] target = room(LONGEST_NUMBER);
    int at = size;
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      target[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    target[at++] = (byte) rest;
    size = at;
    return this;
  }

  /** Packs a number that is usually near 0, on either side. */
  public Packer signed(long value) {
    return count((value << 1) ^ (value >> 63));
  }

  /**
   * Packs two numbers whose sizes vary from one call to the next. A byte gives both lengths, since
   * the processor cannot foresee where the loop of {@link #signed} would end. At least seven bytes
   * must have been packed before.
   */
  public Packer pair(long first, long second) {
    byte[] target = room(1 + 2 * Long.BYTES);
    long one = (first << 1) ^ (first >> 63);
    long other = (second << 1) ^ (second >> 63);
    int oneExtra = (63 - Long.numberOfLeadingZeros(one | 1)) >> 3;
    int otherExtra = (63 - Long.numberOfLeadingZeros(other | 1)) >> 3;
    target[size] = (byte) (oneExtra | (otherExtra << 3));
    LONGS.set(target, size + 1, one);
    LONGS.set(target, size + 2 + oneExtra, other);
    size += 3 + oneExtra + otherExtra;
    return this;
  }

  public Packer flag(boolean value) {
    return count(value ? 1 : 0);
  }

  public Packer real(double value) {
    return bits(Double.doubleToRawLongBits(value));
  }

  /** Packs all eight bytes of a number. */
  public Packer bits(long value) {
    LONGS.set(room(Long.BYTES), size, value);
    size += Long.BYTES;
    return this;
  }

  public Packer text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public Packer bytes(byte[] encoded) {
    return count(encoded.length).append(encoded, 0, encoded.length);
  }

  /** Adds values that are packed already. */
  public Packer append(byte[] packed, int from, int length) {
    System.arraycopy(packed, from, room(length), size, length);
    size += length;
    return this;
  }

  public <T> Packer list(Collection<T> values, BiConsumer<T, Packer> pack) {
    count(values.size());
    values.forEach(value -> pack.accept(value, this));
    return this;
  }

  private byte[] room(int needed) {
    if (size + needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + needed, bytes.length * 2));
    }
    return bytes;
  }

  public void clear() {
    size = 0;
  }

  /** The array whose first {@link #size()} bytes are the packed values. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** The packed values, without a copy, so good only until the next change. */
  public BytesWritable asWritable() {
    return new BytesWritable(bytes, size);
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }
}
