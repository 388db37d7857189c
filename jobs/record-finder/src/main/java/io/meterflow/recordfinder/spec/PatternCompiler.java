package io.meterflow.recordfinder.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.PatternSyntaxException;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles patterns, within bounds that RE2/J does not set itself. */
final class PatternCompiler {
  private static final String SPECIAL = "\\.+*?()|[]{}^$";
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_SIZE = 5000;
  private static final int MAX_TOTAL_SIZE = 2_000_000;
  private static final Pattern REPEAT =
      Pattern.compile("(\\)|\\\\E)?\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}");

  /** The table of a class such as \pL takes as much memory as this many characters. */
  private static final int UNICODE_CLASS_SIZE = 100;

  private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\[pP]");

  private PatternCompiler() {}

  /** Throws if a spec's patterns are too large together, before any of them takes memory. */
  static void requireRoom(JsonNode conditions) {
    double total = 0;
    for (JsonNode condition : conditions) {
      for (JsonNode choice : condition.isArray() ? condition : List.of(condition)) {
        String pattern = choice.isTextual() ? choice.textValue() : "";
        total +=
            plainLength(pattern) == pattern.length()
                ? 0
                : Math.min(MAX_SIZE, sizeWrittenOut(pattern));
      }
    }
    if (total > MAX_TOTAL_SIZE) {
      throw new BadInputException(
          "With their counts written out, the spec's patterns have more than the limit of "
              + Words.number(MAX_TOTAL_SIZE)
              + " characters. Search in several runs.");
    }
  }

  private static int plainLength(String pattern) {
    int plain = 0;
    while (plain < pattern.length() && SPECIAL.indexOf(pattern.charAt(plain)) < 0) {
      plain++;
    }
    return plain;
  }

  static TextPattern compile(String pattern) {
    int plain = plainLength(pattern);
    if (plain == pattern.length()) {
      return new TextPattern(pattern, null);
    }
    String shown = "has the pattern " + BadInputException.quote(pattern);
    if (pattern.length() > MAX_LENGTH) {
      throw new BadInputException(
          shown + ", which is longer than " + MAX_LENGTH + " characters. Make it a list.");
    }
    if (sizeWrittenOut(pattern) > MAX_SIZE) {
      throw new BadInputException(
          shown
              + ", which repeats too much. With its counts written out a pattern may have "
              + Words.number(MAX_SIZE)
              + " characters.");
    }
    try {
      // What follows the plain start may make its last character optional.
      int certain =
          plain == 0 || mayHaveAlternatives(pattern) ? 0 : pattern.offsetByCodePoints(plain, -1);
      return new TextPattern(
          pattern.substring(0, certain), com.google.re2j.Pattern.compile(pattern).pattern());
    } catch (RuntimeException invalid) {
      // RE2/J 1.1 meets some slips, such as [[:nothing:]], with another exception than its own.
      throw new BadInputException(
          shown
              + ", which is not a regular expression in RE2's syntax: "
              + (invalid instanceof PatternSyntaxException known
                  ? known.getDescription()
                  : "check its character classes")
              + ". A backslash, doubled in JSON, makes a character plain.",
          invalid);
    }
  }

  /** An upper bound: a count after a group is taken to repeat the whole pattern. */
  private static double sizeWrittenOut(String pattern) {
    double size =
        pattern.length()
            + UNICODE_CLASS_SIZE * (double) UNICODE_CLASS.matcher(pattern).results().count();
    double factor = 1;
    for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); ) {
      String most = repeat.group(3);
      int count = Integer.parseInt(most == null || most.isEmpty() ? repeat.group(2) : most);
      if (repeat.group(1) == null) {
        size += count;
      } else {
        factor *= Math.max(1, count);
      }
    }
    return size * factor;
  }

  /** Whether a bar may stand outside all groups. Escapes and classes can hide a bracket. */
  private static boolean mayHaveAlternatives(String pattern) {
    int depth = 0;
    boolean unsure = false;
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      unsure |= next == '\\' || next == '[';
      if (next == '|' && (depth <= 0 || unsure)) {
        return true;
      }
    }
    return false;
  }
}
