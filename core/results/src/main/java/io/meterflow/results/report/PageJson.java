package io.meterflow.results.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import io.meterflow.meters.Decimals;
import io.meterflow.runtime.output.PlainDecimal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JSON that is safe inside a script element. */
final class PageJson {
  /** Text that is JSON already. */
  record Raw(String text, int bytes) {}

  private static final JsonFactory FACTORY =
      new JsonFactory().setCharacterEscapes(new MarkupEscapes());

  /** More than a reader takes in, and as many as a stored reading has. */
  private static final int DIGITS = 7;

  private static final int LONGEST_TEXT = 200;

  private PageJson() {}

  /** Encodes maps, lists, texts and numbers. */
  static Raw of(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      write(value, json);
    }
    return new Raw(bytes.toString(UTF_8), bytes.size());
  }

  /** Users' text, cut to a length that a page can show. */
  static String clip(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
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
      json.writeNumber(PlainDecimal.format(Decimals.round(number, DIGITS)));
    } else if (value instanceof Raw raw) {
      json.writeRawValue(raw.text);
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
