package io.meterflow.runtime.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;

/** Writes numbers as plain decimals of up to six places, without making a string. */
public final class PlainDecimal {
  /** The most bytes that any double takes. */
  static final int LONGEST = 312;

  private static final int PLACES = 6;
  private static final long MILLION = 1_000_000;

  /** From here on, six places would show digits that a double does not hold. */
  private static final double SIX_PLACES_LIMIT = 1e9;

  private static final MathContext DOUBLE_DIGITS = new MathContext(15);

  private PlainDecimal() {}

  public static String format(double value) {
    byte[] text = new byte[LONGEST];
    return new String(text, 0, write(value, text, 0), StandardCharsets.US_ASCII);
  }

  /** Writes the number at a position, and returns the position after it. */
  static int write(double value, byte[] target, int position) {
    if (!(Math.abs(value) < SIX_PLACES_LIMIT)) {
      BigDecimal rounded =
          Math.abs(value) < 1e15 ? new BigDecimal(value, DOUBLE_DIGITS) : BigDecimal.valueOf(value);
      byte[] text =
          rounded.stripTrailingZeros().toPlainString().getBytes(StandardCharsets.US_ASCII);
      System.arraycopy(text, 0, target, position, text.length);
      return position + text.length;
    }
    long millionths = Math.round(Math.abs(value) * MILLION);
    int at = position;
    if (value < 0 && millionths != 0) {
      target[at++] = '-';
    }
    at = writeDigits((int) (millionths / MILLION), target, at);
    int fraction = (int) (millionths % MILLION);
    if (fraction == 0) {
      return at;
    }
    target[at] = '.';
    int end = at + 1 + PLACES;
    fill(fraction, target, at + 1, end);
    while (target[end - 1] == '0') {
      end--;
    }
    return end;
  }

  private static int writeDigits(int value, byte[] target, int position) {
    int end = position + 1;
    for (int rest = value; rest >= 10; rest /= 10) {
      end++;
    }
    fill(value, target, position, end);
    return end;
  }

  private static void fill(int value, byte[] target, int from, int to) {
    int rest = value;
    for (int at = to - 1; at >= from; at--) {
      target[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }
}
