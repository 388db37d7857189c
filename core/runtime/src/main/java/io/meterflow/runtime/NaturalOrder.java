package io.meterflow.runtime;

import java.util.Arrays;

/** The order of names in which numbers count by their value, so that d9 comes before d10. */
public final class NaturalOrder {
  private NaturalOrder() {}

  /** Names that differ only in leading zeros are in the order of their characters. */
  public static int compare(String a, String b) {
    int byValue = byValue(a.toCharArray(), b.toCharArray());
    return byValue == 0 ? a.compareTo(b) : byValue;
  }

  private static int byValue(char[] a, char[] b) {
    int inA = 0;
    int inB = 0;
    while (inA < a.length && inB < b.length) {
      int order;
      if (isDigit(a, inA) && isDigit(b, inB)) {
        int fromA = skipZeros(a, inA);
        int fromB = skipZeros(b, inB);
        inA = skipDigits(a, fromA);
        inB = skipDigits(b, fromB);
        order = (inA - fromA) - (inB - fromB);
        order = order == 0 ? Arrays.compare(a, fromA, inA, b, fromB, inB) : order;
      } else {
        order = a[inA++] - b[inB++];
      }
      if (order != 0) {
        return order;
      }
    }
    return (a.length - inA) - (b.length - inB);
  }

  private static boolean isDigit(char[] name, int at) {
    return at < name.length && name[at] >= '0' && name[at] <= '9';
  }

  private static int skipZeros(char[] name, int from) {
    int at = from;
    while (at < name.length && name[at] == '0') {
      at++;
    }
    return at;
  }

  private static int skipDigits(char[] name, int from) {
    int at = from;
    while (isDigit(name, at)) {
      at++;
    }
    return at;
  }
}
