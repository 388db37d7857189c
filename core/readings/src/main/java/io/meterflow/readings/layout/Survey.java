package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.text.RowCursor;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/** Looks further into a file than its head, though never at all of a large one. */
final class Survey {
  static final int TAIL_BYTES = 1 << 16;
  static final int MOST_LINES = 200_000;
  private static final int MOST_FOOTER_LINES = 20;

  private Survey() {}

  /** Shows the first lines and then the last to a visitor, for as long as it wants more. */
  static void read(Source file, Shape shape, Configuration conf, Predicate<List<String>> visitor)
      throws IOException {
    if (readFrom(0, file, shape, conf, visitor) && hasTail(file)) {
      readFrom(file.length() - TAIL_BYTES, file, shape, conf, visitor);
    }
  }

  static boolean hasTail(Source file) {
    return file.isSplittable() && file.length() > TAIL_BYTES;
  }

  /** Returns whether it stopped only because it had read enough lines. */
  private static boolean readFrom(
      long start, Source file, Shape shape, Configuration conf, Predicate<List<String>> visitor)
      throws IOException {
    try (RowCursor rows = shape.open(file, conf, start, file.length())) {
      shape.skipPreamble(rows, start);
      while (rows.line() < MOST_LINES && rows.next() && visitor.test(rows.row().fields())) {}
      return rows.line() >= MOST_LINES;
    }
  }

  /**
   * The lines after a file's last reading that were never meant as one: totals with no time and no
   * serial, and remarks below an empty row.
   */
  static Set<List<String>> footer(Source file, Shape shape, Configuration conf) throws IOException {
    Columns columns = shape.columns();
    Set<List<String>> footer = new HashSet<>();
    boolean cutShort =
        readFrom(
            hasTail(file) ? file.length() - TAIL_BYTES : 0,
            file,
            shape,
            conf,
            line -> {
              boolean unkeyed =
                  columns.text(Role.TIME, line).isBlank()
                      && columns.text(Role.SERIAL, line).isBlank();
              boolean remark =
                  footer.contains(List.of()) && line.stream().noneMatch(Guesses::isSpelledTime);
              if (line.stream().allMatch(String::isEmpty)) {
                footer.add(List.of());
              } else if (footer.size() < MOST_FOOTER_LINES
                  && (unkeyed
                      || (remark
                          && !Guesses.isNumber(columns.text(Role.TIME, line))
                          && columns.values().stream()
                              .noneMatch(
                                  field ->
                                      field < line.size() && Guesses.isNumber(line.get(field)))))) {
                footer.add(line);
              } else {
                footer.clear();
              }
              return true;
            });
    return cutShort ? Set.of() : footer;
  }
}
