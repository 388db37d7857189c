package io.meterflow.meters;

import java.util.Arrays;

/** The k most extreme totals in each slot of a block. On a tie the smaller serial ranks first. */
public final class Ranking {
  /** The largest k. A group's rankings for one block then take 12 MB. */
  public static final int MAX_LENGTH = 1000;

  private static final int ASCII_BITS = 7;
  private static final int ASCII_END = (1 << ASCII_BITS) - 1;
  private static final int KEY_CHARS = Long.SIZE / ASCII_BITS;

  private final int length;

  /** 1 for the top and -1 for the bottom, so that a higher score is better on both sides. */
  private final double sign;

  private final int[] sizes = new int[Block.SIZE];

  /** The score of the last rank once all ranks are taken. */
  private final double[] bars = new double[Block.SIZE];

  /** The start of the last rank's serial as two numbers, or 0 until a tie asks for them. */
  private final long[] barKeys = new long[2 * Block.SIZE];

  private String offered = "";
  private long offeredHigh;
  private long offeredLow;

  private final double[] scores;
  private final String[] serials;

  private Ranking(int length, double sign) {
    this.length = length;
    this.sign = sign;
    scores = new double[Block.SIZE * length];
    serials = new String[Block.SIZE * length];
    Arrays.fill(bars, Double.NEGATIVE_INFINITY);
  }

  static Ranking top(int length) {
    return new Ranking(length, 1);
  }

  static Ranking bottom(int length) {
    return new Ranking(length, -1);
  }

  /** Offers a member's total. One that is known to lose every tie is quicker to rank. */
  void offer(int slot, double total, String serial, boolean losesTies) {
    double score = sign * total;
    if (score > bars[slot] || (!losesTies && score == bars[slot] && mayWinTie(slot, serial))) {
      insert(slot, score, serial, losesTies);
    }
  }

  /** Offers an entry of another ranking, whose serial is not likely to be that of the next. */
  void offerRanked(int slot, double total, String serial) {
    if (sign * total >= bars[slot]) {
      insert(slot, sign * total, serial, false);
    }
  }

  /**
   * Idle meters tie in most hours, and comparing numbers is quicker than comparing their serials.
   */
  @SuppressWarnings("ReferenceEquality") // A member offers the same string for every slot.
  private boolean mayWinTie(int slot, String serial) {
    if (serial != offered) {
      offered = serial;
      offeredHigh = key(serial, 0);
      offeredLow = key(serial, KEY_CHARS);
    }
    if (barKeys[2 * slot] == 0) {
      String bar = serials[(slot + 1) * length - 1];
      barKeys[2 * slot] = key(bar, 0);
      barKeys[2 * slot + 1] = key(bar, KEY_CHARS);
    }
    return offeredHigh < barKeys[2 * slot]
        || (offeredHigh == barKeys[2 * slot] && offeredLow <= barKeys[2 * slot + 1]);
  }

  /**
   * Some characters as a number, which never falls as serials rise. All after one that is not ASCII
   * count as the highest.
   */
  private static long key(String serial, int from) {
    long key = 0;
    boolean ascii = true;
    for (int at = 0; at < from + KEY_CHARS; at++) {
      char next = at < serial.length() ? serial.charAt(at) : 0;
      ascii &= next < ASCII_END;
      key = at < from ? 0 : (key << ASCII_BITS) | (ascii ? next : ASCII_END);
    }
    return key;
  }

  private void insert(int slot, double score, String serial, boolean losesTies) {
    int first = slot * length;
    int end = first + length;
    int at = first + sizes[slot];
    while (at > first
        && (score > scores[at - 1]
            || (!losesTies && score == scores[at - 1] && serial.compareTo(serials[at - 1]) < 0))) {
      if (at < end) {
        scores[at] = scores[at - 1];
        serials[at] = serials[at - 1];
      }
      at--;
    }
    if (at < end) {
      scores[at] = score;
      serials[at] = serial;
      sizes[slot] = Math.min(length, sizes[slot] + 1);
      if (sizes[slot] == length) {
        bars[slot] = scores[end - 1];
        barKeys[2 * slot] = 0;
      }
    }
  }

  void clear() {
    Arrays.fill(sizes, 0);
    Arrays.fill(bars, Double.NEGATIVE_INFINITY);
  }

  public int size(int slot) {
    return sizes[slot];
  }

  /** The total at a place, where 0 is the most extreme. */
  public double total(int slot, int place) {
    return sign * scores[slot * length + place] + 0.0;
  }

  public String serial(int slot, int place) {
    return serials[slot * length + place];
  }
}
