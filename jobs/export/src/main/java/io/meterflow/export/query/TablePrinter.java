package io.meterflow.export.query;

import io.meterflow.results.Column;
import io.meterflow.runtime.output.PlainDecimal;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Aligned columns for people. It keeps the rows until it knows the widest. */
final class TablePrinter implements Printer {
  /** Characters that would let users' text break a line, reorder it, or drive a terminal. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

  private final List<Column> columns;
  private final Writer out;
  private final List<List<String>> lines = new ArrayList<>();
  private final int[] widths;

  TablePrinter(List<Column> columns, Writer out) {
    this.columns = columns;
    this.out = out;
    widths = new int[columns.size()];
    add(columns.stream().map(Column::name).toList());
  }

  @Override
  public void row(List<Object> values) {
    add(values.stream().map(TablePrinter::show).toList());
  }

  private static String show(Object value) {
    if (value instanceof Number number) {
      return PlainDecimal.format(number.doubleValue());
    }
    return value instanceof String text ? CONTROL.matcher(text).replaceAll("?") : "";
  }

  private void add(List<String> cells) {
    lines.add(cells);
    for (int index = 0; index < widths.length; index++) {
      widths[index] = Math.max(widths[index], cells.get(index).length());
    }
  }

  @Override
  public void finish() throws IOException {
    for (List<String> cells : lines) {
      StringJoiner line = new StringJoiner("  ");
      for (int index = 0; index < widths.length; index++) {
        String cell = cells.get(index);
        String padding = " ".repeat(widths[index] - cell.length());
        line.add(columns.get(index).type() == Column.Type.TEXT ? cell + padding : padding + cell);
      }
      out.write(line.toString().stripTrailing() + "\n");
    }
  }
}
