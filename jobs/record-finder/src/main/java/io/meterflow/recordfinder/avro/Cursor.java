package io.meterflow.recordfinder.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A place in Avro's binary encoding. For speed, only lengths are checked against the end: a caller
 * checks {@link #remaining} afterwards, and takes an index out of bounds for damage.
 */
public final class Cursor {
  private final byte[] bytes;
  private final int end;
  private int at;

  public Cursor(byte[] bytes, int from, int end) {
    this.bytes = bytes;
    this.at = from;
    this.end = end;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int position() {
    return at;
  }

  public int remaining() {
    return end - at;
  }

  /** A second cursor, over what this one has passed since a position. */
  public Cursor since(int position) {
    return new Cursor(bytes, position, at);
  }

  public long number() {
    long number = Encoding.numberAt(bytes, at);
    at = Encoding.afterSmallNumber(bytes, at);
    return number;
  }

  /** The length of the string or bytes that follow. */
  public int length() {
    int length = Encoding.lengthAt(bytes, at);
    at = Encoding.afterSmallNumber(bytes, at);
    return fitting(length);
  }

  /** Moves over some bytes, and returns where they start. */
  public int take(int length) {
    at += length;
    return at - length;
  }

  public String text() {
    int length = length();
    return new String(bytes, take(length), length, UTF_8);
  }

  byte[] copy(int length) {
    int from = take(fitting(length));
    return Arrays.copyOfRange(bytes, from, at);
  }

  long littleEndian(int width) {
    long bits = 0;
    for (int i = 0; i < width; i++) {
      bits |= (bytes[at++] & 0xffL) << (8 * i);
    }
    return bits;
  }

  /** The branch of a union, or the symbol of an enum. */
  public int choice(int choices) {
    long index = number();
    if (index < 0 || index >= choices) {
      throw Encoding.noSuchChoice();
    }
    return (int) index;
  }

  /** The number of items in the next stretch of an array or map, or 0 at its end. */
  public int items() {
    int items = Encoding.itemsAt(bytes, at, end);
    at = Encoding.afterItemCount(bytes, at);
    return items;
  }

  public void skip(Skipper values) {
    at = values.after(bytes, at, end);
  }

  private int fitting(int length) {
    return Encoding.afterFixed(at, end, length) - at;
  }
}
