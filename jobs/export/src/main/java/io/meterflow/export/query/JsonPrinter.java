package io.meterflow.export.query;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.meterflow.results.Column;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** An array with an object for each row. Numbers have full precision. */
final class JsonPrinter implements Printer {
  private final List<Column> columns;
  private final JsonGenerator json;

  JsonPrinter(List<Column> columns, Writer out) throws IOException {
    this.columns = columns;
    json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
    json.writeStartArray();
  }

  @Override
  public void row(List<Object> values) throws IOException {
    json.writeStartObject();
    for (int index = 0; index < values.size(); index++) {
      Object value = values.get(index);
      json.writeObjectField(columns.get(index).name(), value.equals(UNKNOWN) ? null : value);
    }
    json.writeEndObject();
  }

  @Override
  public void finish() throws IOException {
    json.writeEndArray();
    json.writeRaw('\n');
    json.flush();
  }
}
