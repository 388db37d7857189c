package io.meterflow.readings.layout;

import io.meterflow.readings.formats.Source;
import io.meterflow.readings.text.RowCursor;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The first lines of a file that are not blank, as one separator divides them. */
record Head(char separator, List<Line> lines) {
  static final int LINES = 150;

  /** The most lines that may stand above the header, or above the first reading. */
  static final int TITLE_LINES = 100;

  /** Each field becomes an object, so that many of the longest lines would fill a small heap. */
  private static final long HEAP_BYTES = 8 << 20;

  /**
   * @param bytesBefore an offset that lies past all earlier lines
   */
  record Line(long number, long bytesBefore, String text, List<String> fields) {
    long filledFields() {
      return fields.size() - (long) Collections.frequency(fields, "");
    }

    boolean holdsData() {
      return fields.stream().anyMatch(field -> Guesses.isNumber(field) || Guesses.isTime(field));
    }

    /** Whether it has a time. A long number is one too, except among names. */
    boolean isDated() {
      List<String> times =
          fields.stream()
              .filter(field -> Guesses.isTime(field) || Spans.of(field).isPresent())
              .limit(2)
              .toList();
      return times.stream().anyMatch(time -> !Guesses.isNumber(time))
          || (!times.isEmpty()
              && fields.stream().noneMatch(field -> Phrase.of(field).has(Word.TIME)));
    }

    private long heapBytes() {
      return 4L * text.length() + 48 * filledFields();
    }

    long bytesAfter() {
      return bytesBefore + mostBytes(text);
    }
  }

  static Head read(Source file, Configuration conf, char separator) throws IOException {
    List<Line> lines = new ArrayList<>();
    try (RowCursor rows = file.open(conf, separator, 0, file.length())) {
      long bytes = 0;
      long heap = 0;
      while (lines.size() < LINES && heap < HEAP_BYTES && rows.nextOnTrial()) {
        String text = rows.text();
        if (!rows.row().isEmptyFrom(0)) {
          Line line = new Line(rows.line(), bytes, text, rows.row().fields());
          lines.add(line);
          heap += line.heapBytes();
        }
        bytes += mostBytes(text);
      }
    }
    return new Head(separator, lines);
  }

  private static long mostBytes(String line) {
    return 3L * line.length() + 5;
  }

  /** The lines from one on, as fields. */
  List<List<String>> fieldsFrom(int index) {
    return lines.subList(index, lines.size()).stream().map(Line::fields).toList();
  }
}
