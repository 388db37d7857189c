package io.meterflow.results;

import io.meterflow.runtime.output.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** A row of a result file. An absent value is empty text. */
public record TextRow(List<String> names, List<String> cells) {
  /** It is empty if the file has no such column, as one of an earlier version may not. */
  public String get(String name) {
    int at = names.indexOf(name);
    return at < 0 ? "" : cells.get(at);
  }

  public OptionalDouble number(String name) {
    String text = get(name);
    return text.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(text));
  }

  /** The cells of some columns. */
  public List<String> get(List<String> wanted) {
    return wanted.stream().map(this::get).toList();
  }

  public TextRow with(String name, String text) {
    List<String> changed = new ArrayList<>(cells);
    changed.set(names.indexOf(name), text);
    return new TextRow(names, changed);
  }

  /** Writes it to a file of some columns, each as its type. */
  public void writeTo(Rows rows, List<Column> columns) throws IOException {
    for (Column column : columns) {
      switch (column.type()) {
        case NUMBER -> rows.number(number(column.name()).orElseThrow());
        case OPTIONAL_NUMBER -> rows.number(number(column.name()));
        case WHOLE -> rows.whole(Integer.parseInt(get(column.name())));
        default -> rows.cells(rows.encode(get(column.name())));
      }
    }
    rows.endRow();
  }
}
