package io.meterflow.export.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.results.Column;
import io.meterflow.runtime.output.CsvRows;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.io.output.WriterOutputStream;

/** CSV as the result files have it. */
final class CsvPrinter implements Printer {
  private final CsvRows rows;

  @SuppressWarnings("deprecation") // Hadoop 3.3's commons-io has no builders.
  CsvPrinter(List<Column> columns, Writer out) throws IOException {
    Writer leftOpen =
        new FilterWriter(out) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
    rows =
        new CsvRows(new WriterOutputStream(leftOpen, UTF_8))
            .header(columns.stream().map(Column::name).toList());
  }

  @Override
  public void row(List<Object> values) throws IOException {
    for (Object value : values) {
      if (value instanceof Number number) {
        rows.number(number.doubleValue());
      } else {
        rows.text(value instanceof String text ? text : "");
      }
    }
    rows.endRow();
  }

  @Override
  public void finish() throws IOException {
    rows.close();
  }
}
