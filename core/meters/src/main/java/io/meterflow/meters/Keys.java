package io.meterflow.meters;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;

/** Keys of groups, areas and users. */
public final class Keys {
  private static final int UUID_LENGTH = 36;

  private Keys() {}

  /**
   * Lower-cases a key that is shaped like a UUID, and gives the accents of any other one spelling.
   */
  public static String normalize(String key) {
    return isUuid(key)
        ? key.toLowerCase(Locale.ROOT)
        : Normalizer.normalize(key, Normalizer.Form.NFC);
  }

  public static boolean isUuid(String key) {
    boolean shaped = key.length() == UUID_LENGTH;
    for (int i = 0; shaped && i < UUID_LENGTH; i++) {
      boolean dash = i == 8 || i == 13 || i == 18 || i == 23;
      shaped = dash ? key.charAt(i) == '-' : HexFormat.isHexDigit(key.charAt(i));
    }
    return shaped;
  }
}
