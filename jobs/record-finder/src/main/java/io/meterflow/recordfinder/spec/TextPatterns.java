package io.meterflow.recordfinder.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells whether any of some patterns matches. A binary search on their prefixes leaves the few that
 * can, so a list of ten thousand names costs little more than one.
 */
final class TextPatterns {
  private static final int REMEMBERED_VALUES = 4096;
  private static final int MAX_REMEMBERED_LENGTH = 256;

  private final TextPattern[] sorted;

  /** For each pattern, the nearest earlier one whose prefix starts its own, or -1. */
  private final int[] shorter;

  /** Expressions are slow, and names repeat. */
  private final Map<String, Boolean> verdicts = new HashMap<>();

  TextPatterns(List<TextPattern> patterns) {
    sorted = patterns.toArray(TextPattern[]::new);
    Arrays.sort(sorted, (one, other) -> Arrays.compareUnsigned(one.prefix, other.prefix));
    shorter = new int[sorted.length];
    for (int i = 0; i < sorted.length; i++) {
      shorter[i] = longestPrefix(i - 1, sorted[i].prefix, 0, sorted[i].prefix.length);
    }
  }

  boolean isEmpty() {
    return sorted.length == 0;
  }

  boolean match(byte[] bytes, int from, int to) {
    int longest = longestPrefix(lastNotAfter(bytes, from, to), bytes, from, to);
    if (longest < 0 || sorted[longest].isPlain()) {
      return longest >= 0;
    }
    String text = new String(bytes, from, to - from, UTF_8);
    if (text.length() > MAX_REMEMBERED_LENGTH) {
      return matchFrom(longest, text);
    }
    if (verdicts.size() == REMEMBERED_VALUES) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(text, value -> matchFrom(longest, value));
  }

  private boolean matchFrom(int longest, String text) {
    for (int i = longest; i >= 0; i = shorter[i]) {
      if (sorted[i].matches(text)) {
        return true;
      }
    }
    return false;
  }

  private int longestPrefix(int last, byte[] bytes, int from, int to) {
    int candidate = last;
    while (candidate >= 0 && !sorted[candidate].prefixStarts(bytes, from, to)) {
      candidate = shorter[candidate];
    }
    return candidate;
  }

  private int lastNotAfter(byte[] bytes, int from, int to) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      byte[] prefix = sorted[middle].prefix;
      if (Arrays.compareUnsigned(prefix, 0, prefix.length, bytes, from, to) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
