package io.meterflow.runtime.command;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Numbers and lists as they read in a sentence. */
public final class Words {
  private Words() {}

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** For instance "1 meter" or "1,200 meters". */
  public static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** The first few of some names, and how many more there are. */
  public static String some(List<String> names, long total, int shown) {
    int listed = Math.min(shown, names.size());
    return String.join(", ", names.subList(0, listed))
        + (total > listed ? " and " + number(total - listed) + " more" : "");
  }

  public static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }
}
