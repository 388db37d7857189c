package io.meterflow.engine;

import io.meterflow.meters.Decimals;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.util.function.IntToDoubleFunction;

/** Packs columns of numbers that are mostly small or mostly the same. */
public final class Columns {
  /** Says that some value is no short decimal, so that all are kept as the bits of a double. */
  private static final int RAW = Decimals.EXACT_DIGITS + 1;

  private static final double LARGEST_WHOLE = 0x1p53;

  private Columns() {}

  /** Packs each value, or each run of equal values if there are few. */
  public static void pack(long[] values, Packer out) {
    int runs = 0;
    for (int at = 0; at < values.length; at++) {
      runs += at == 0 || values[at] != values[at - 1] ? 1 : 0;
    }
    boolean asRuns = 2 * runs < values.length;
    out.flag(asRuns);
    int to;
    for (int from = 0; from < values.length; from = to) {
      to = from + 1;
      while (asRuns && to < values.length && values[to] == values[from]) {
        to++;
      }
      out.signed(values[from]);
      if (asRuns) {
        out.count(to - from);
      }
    }
  }

  public static long[] unpack(Unpacker in, int size) {
    long[] values = new long[size];
    boolean asRuns = in.flag();
    for (int at = 0; at < size; ) {
      long value = in.signed();
      for (int end = at + (asRuns ? in.smallCount() : 1); at < end; at++) {
        values[at] = value;
      }
    }
    return values;
  }

  /** The fewest decimal places, from some on, at which a value is a whole number. */
  public static int placesFor(double value, int atLeast) {
    int places = atLeast;
    while (places < RAW && !fits(value, places)) {
      places++;
    }
    return places;
  }

  /** Whether a value comes back exactly from a whole number at so many places. */
  public static boolean fits(double value, int places) {
    return places == RAW
        || Double.isNaN(value)
        || (Math.abs(value * Decimals.powerOfTen(places)) < LARGEST_WHOLE
            && toDouble(toLong(value, places), places) == value);
  }

  /** The fewest places that suit all of some values. */
  public static int placesFor(int size, IntToDoubleFunction values) {
    int places = 0;
    for (int at = 0; at < size; at++) {
      if (!fits(values.applyAsDouble(at), places)) {
        // A large value that suited fewer places may not suit these, so all are tried again.
        places = placesFor(values.applyAsDouble(at), places);
        at = -1;
      }
    }
    return places;
  }

  public static long toLong(double value, int places) {
    return places == RAW
        ? Double.doubleToLongBits(value)
        : (long) Math.rint(value * Decimals.powerOfTen(places));
  }

  public static double toDouble(long whole, int places) {
    return places == RAW ? Double.longBitsToDouble(whole) : whole / Decimals.powerOfTen(places);
  }
}
