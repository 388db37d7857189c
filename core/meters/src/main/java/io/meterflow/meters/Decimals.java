package io.meterflow.meters;

/**
 * Decimal arithmetic on doubles. A double holds any decimal of up to 15 digits exactly enough to
 * get it back.
 */
public final class Decimals {
  public static final int EXACT_DIGITS = 15;
  private static final int FLOAT_DIGITS = 7;
  private static final int SUM_DIGITS = 14;
  private static final int SUM_PLACES = 12;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Decimals() {}

  /** The difference of two decimals of up to 15 digits: 20000001.3 minus 20000001.2 is 0.1. */
  public static double subtract(double minuend, double subtrahend) {
    int digits = wholeDigits(Math.max(Math.abs(minuend), Math.abs(subtrahend)));
    double scale = POWERS_OF_TEN[EXACT_DIGITS - digits];
    return (Math.rint(minuend * scale) - Math.rint(subtrahend * scale)) / scale;
  }

  /** Drops the binary noise from a short sum, so that 0.1 + 0.2 ties with 0.3. */
  public static double tidy(double sum) {
    return toPlaces(sum, Math.min(SUM_PLACES, SUM_DIGITS - wholeDigits(Math.abs(sum))));
  }

  /** Rounds the fraction away until at most that many digits, up to 15, are left. */
  public static double round(double value, int digits) {
    return toPlaces(value, digits - wholeDigits(Math.abs(value)));
  }

  /** Rounds to 15 digits. A tiny value stays as it is, since only 15 places can be kept. */
  static double toSignificantDigits(double value) {
    return Math.abs(value) < 1e-4 ? value + 0.0 : round(value, EXACT_DIGITS);
  }

  /** The decimal of seven digits that a float stands for, or else the float itself. */
  public static double ofFloat(float rounded) {
    double decimal = round(rounded, FLOAT_DIGITS);
    return (float) decimal == rounded ? decimal : rounded;
  }

  /** Whether a value has at most so many decimal places. */
  public static boolean hasPlaces(double value, int places) {
    return toPlaces(value, places) == value;
  }

  /** 10 to a power from 0 to 15. */
  public static double powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  private static double toPlaces(double value, int places) {
    double scale = POWERS_OF_TEN[Math.max(0, places)];
    return Math.rint(value * scale) / scale;
  }

  /** Digits before the decimal point, counted up to 15. */
  private static int wholeDigits(double magnitude) {
    // 1233 / 4096 is log10(2).
    int estimate = (Math.max(0, Math.getExponent(magnitude) + 1) * 1233) >> 12;
    if (estimate >= EXACT_DIGITS) {
      return EXACT_DIGITS;
    }
    return magnitude >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
  }
}
