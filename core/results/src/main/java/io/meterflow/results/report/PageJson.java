package io.meterflow.results.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import io.meterflow.meters.Decimals;
import io.meterflow.runtime.output.PlainDecimal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JSON that is safe inside a script element. */
final class PageJson {
  /** Text that is JSON already. */
  record Raw(ByteArrayOutputStream text) {
    int bytes() {
      return text.size();
    }
  }

  private static final JsonFactory FACTORY =
      new JsonFactory().setCharacterEscapes(new MarkupEscapes());

  /** The page shows an amount with this many digits, or with all of its whole ones. */
  private static final int SHOWN_DIGITS = 4;

  private static final int WHOLE_FROM = 1000;

  private static final int SHORTEST_RUN = 4;

  /** No serial is longer. */
  private static final int LONGEST_TEXT = 256;

  private PageJson() {}

  /** Encodes maps, lists, texts and numbers. A number has the digits that it has in the files. */
  static Raw of(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      write(value, json);
    }
    return new Raw(bytes);
  }

  /** Users' text, cut to a length that a page can show. */
  static String clip(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
  }

  /** Saves room on an amount that the page only shows, and never adds to another. */
  static double asShown(double amount) {
    return amount == Math.rint(amount) || Double.isNaN(amount)
        ? amount
        : Math.abs(amount) >= WHOLE_FROM
            ? Math.copySign(Math.floor(Math.abs(amount) + 0.5), amount)
            : Decimals.round(amount, SHOWN_DIGITS);
  }

  /** The page knows no zones: it shows these seconds as if they were in UTC. */
  static long local(long second, ZoneId zone) {
    return second + zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
  }

  private static String number(double value) {
    return Double.isFinite(value) ? PlainDecimal.format(value) : "null";
  }

  /** An array in which a text, such as "12", stands for so many more of the number before it. */
  private static String withRuns(double[] numbers) {
    StringBuilder text = new StringBuilder("[");
    for (int at = 0; at < numbers.length; ) {
      text.append(at == 0 ? "" : ",").append(number(numbers[at]));
      int end = at + 1;
      while (end < numbers.length && Double.compare(numbers[end], numbers[at]) == 0) {
        end++;
      }
      if (end - at >= SHORTEST_RUN) {
        text.append(",\"").append(end - at - 1).append('"');
        at = end;
      } else {
        at++;
      }
    }
    return text.append(']').toString();
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      // Sorted, so that the same results give the same page.
      for (Map.Entry<?, ?> field : new TreeMap<>(fields).entrySet()) {
        json.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof Double number) {
      json.writeNumber(number(number));
    } else if (value instanceof double[] numbers) {
      json.writeRawValue(withRuns(numbers));
    } else if (value instanceof Raw raw) {
      // The generator adds the comma, and the bytes go past it.
      json.writeRawValue("");
      json.flush();
      raw.text.writeTo((OutputStream) json.getOutputTarget());
    } else {
      json.writeObject(value);
    }
  }

  /** With no angle bracket in it, no text can end the element or open a comment. */
  private static final class MarkupEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] escapes = standardAsciiEscapesForJSON();
      escapes['<'] = ESCAPE_STANDARD;
      return escapes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }
}
