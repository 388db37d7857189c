package io.meterflow.meters.validation;

import io.meterflow.meters.Decimals;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import it.unimi.dsi.fastutil.doubles.DoubleSet;

/** The numbers that meters and head-ends send when they have no value. */
final class ErrorCodes {
  /** A code is a whole number, which the sender then divides as it would a value. */
  private static final int MOST_PLACES = 4;

  private static final long[] BINARY = {
    (1L << 15) - 1,
    (1L << 16) - 1,
    (1L << 24) - 1,
    (1L << 31) - 1,
    (1L << 32) - 1,
    -(1L << 15),
    -(1L << 23),
    -(1L << 31)
  };

  /** A shorter code, such as 9.999, is too likely to be a value. */
  private static final double SMALLEST = 32;

  /** It is nearly empty, so that a look-up of any other number hardly ever meets an entry. */
  private static final DoubleSet CODES = new DoubleOpenHashSet(160, 0.04f);

  static {
    for (int places = 0; places <= MOST_PLACES; places++) {
      double unit = Decimals.powerOfTen(places);
      for (long whole : BINARY) {
        add(whole / unit);
      }
      for (int digits = 4; digits <= Decimals.EXACT_DIGITS; digits++) {
        add((Decimals.powerOfTen(digits) - 1) / unit);
        add((1 - Decimals.powerOfTen(digits)) / unit);
      }
    }
    add(-99);
    add(-999);
  }

  private ErrorCodes() {}

  private static void add(double code) {
    if (Math.abs(code) >= SMALLEST) {
      CODES.add(code);
    }
  }

  /** Whether consumption, as it was delivered, looks like a code. */
  static boolean hasConsumption(double delivered) {
    return Math.abs(delivered) >= SMALLEST && CODES.contains(delivered);
  }

  static boolean hasRegister(double delivered) {
    return delivered == -1 || hasConsumption(delivered);
  }
}
