package io.meterflow.runtime.settings;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.PropertiesConfiguration.PropertiesReader;

/**
 * Reads key=value lines. Commons Configuration's reader is used on its own, so values are never
 * interpolated or split into lists, and no key includes another file.
 *
 * <p>Files have the syntax of {@link java.util.Properties}. The reader's differs in escapes,
 * continued lines and spaces at the end of a value, so these are first respelt in a form that both
 * read alike.
 */
public final class PropertyText {
  /** A comment, or else the joint of a continued line, or else an escape, which is neither. */
  private static final Pattern COMMENT_OR_JOINT =
      Pattern.compile(
          "(?<![^\r\n])[ \t\f]*+[#!][^\r\n]*+|\\\\(?:\r\n?|\n|\\z)[ \t\f]*+([#!]?)|(\\\\.)",
          Pattern.DOTALL);

  /** An escape that both know, any other, or a character that the reader would take for a gap. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:[tnrf]|u\\p{XDigit}{4})|\\\\(.)|([\\p{Cc}\\p{Z}&&[^ \t\f\r\n]])", Pattern.DOTALL);

  /** Put after each line, it keeps the reader from trimming the value. */
  private static final String END = "$";

  private PropertyText() {}

  /** The last value of a repeated key counts. A faulty escape is an IllegalArgumentException. */
  public static SortedMap<String, String> parse(String text) throws IOException {
    String joined = COMMENT_OR_JOINT.matcher(text).replaceAll("$1$2");
    String respelt =
        ESCAPE
            .matcher(joined)
            .replaceAll(escape -> Matcher.quoteReplacement(respell(escape)))
            .lines()
            .filter(line -> !line.isBlank())
            .map(line -> line + END)
            .collect(joining("\n"));
    SortedMap<String, String> values = new TreeMap<>();
    try (PropertiesReader reader = new PropertiesReader(new StringReader(respelt))) {
      while (reader.nextProperty()) {
        String key = reader.getPropertyName();
        String value = reader.getPropertyValue();
        values.put(value.isEmpty() ? withoutEnd(key) : key, withoutEnd(value));
      }
    }
    return values;
  }

  private static String withoutEnd(String text) {
    return text.substring(0, Math.max(0, text.length() - END.length()));
  }

  private static String respell(MatchResult escape) {
    String character = escape.group(1) != null ? escape.group(1) : escape.group(2);
    if ("u".equals(character)) {
      throw new IllegalArgumentException("\\u needs four hexadecimal digits");
    }
    return character == null
        ? escape.group()
        : character.chars().mapToObj("\\u%04x"::formatted).collect(joining());
  }
}
