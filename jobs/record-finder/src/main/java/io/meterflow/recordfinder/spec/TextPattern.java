package io.meterflow.recordfinder.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A regular expression that is tied to the start of a value. */
final class TextPattern {
  /** What every match starts with, in UTF-8. */
  final byte[] prefix;

  /** Absent where the prefix is all there is to it. */
  private final @Nullable String expression;

  /** Made when a value first has the prefix, since thousands of these would fill a small heap. */
  private @Nullable Pattern compiled;

  TextPattern(String prefix, @Nullable String expression) {
    this.prefix = prefix.getBytes(UTF_8);
    this.expression = expression;
  }

  boolean isPlain() {
    return expression == null;
  }

  /** Tries a text that starts with the prefix. */
  boolean matches(String text) {
    if (compiled == null && expression != null) {
      compiled = Pattern.compile(expression);
    }
    return compiled == null || compiled.matcher(text).lookingAt();
  }

  boolean prefixStarts(byte[] bytes, int from, int to) {
    return to - from >= prefix.length
        && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
  }
}
