package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Judges a line below the header that may be a header too, as in files that were put end to end.
 * The lines below another header would be read with the wrong columns, units or meters.
 */
final class LaterHeaders {
  private final Layout layout;
  private final Configuration conf;
  private final Columns columns;
  private final int timeField;

  /** Read only when a later line may be a title. */
  private @Nullable List<Head.Line> titles;

  LaterHeaders(Layout layout, Configuration conf) {
    this.layout = layout;
    this.conf = conf;
    columns = layout.shape().columns();
    timeField = columns.first(Role.TIME);
  }

  /** Whether it gives each column that is read the name that it has already. */
  boolean repeats(List<String> line) {
    return !columns.header().isEmpty()
        && Stream.of(Role.values())
            .flatMap(role -> columns.of(role).stream())
            .allMatch(field -> at(line, field).equalsIgnoreCase(at(columns.header(), field)));
  }

  /** Whether it is a header with other names, a line of other units, or another meter's title. */
  boolean differs(Row row) throws IOException {
    if (columns.header().isEmpty() || row.isEmptyFrom(0) || hasDigitForTime(row)) {
      return false;
    }
    List<String> line = row.fields();
    if (repeats(line) || line.stream().anyMatch(Guesses::isSpelledTime)) {
      return false;
    }
    String time = at(columns.header(), timeField);
    return namesOtherMeter(line)
        || (!time.isEmpty()
            && !row.isEmptyFrom(1)
            && line.stream().anyMatch(time::equalsIgnoreCase))
        || (line.stream().noneMatch(Guesses::isNumber)
            && (namesTimeAndValue(line) || hasOtherUnit(line)));
  }

  /** This settles nearly every line, and some files have millions that give no reading. */
  private boolean hasDigitForTime(Row row) {
    String time = timeField >= 0 && timeField < row.size() ? row.field(timeField) : "";
    return !time.isEmpty() && Character.isDigit(time.charAt(0));
  }

  private static boolean namesTimeAndValue(List<String> line) {
    List<SampledColumn> named =
        IntStream.range(0, line.size())
            .mapToObj(
                at ->
                    new SampledColumn(at, line.get(at), line.get(at), List.of(), Optional.empty()))
            .toList();
    return named.stream().anyMatch(column -> column.namesTime() && !column.namesValues())
        && named.stream().anyMatch(column -> column.namesValues() && !column.namesTime());
  }

  /** A file with no serials holds one meter, which a title may name. */
  private boolean namesOtherMeter(List<String> line) throws IOException {
    if (layout.shape().hasSerials() || !namesMeter(line)) {
      return false;
    }
    if (titles == null) {
      titles =
          Head.read(layout.file(), conf, layout.shape().separator()).lines().stream()
              .filter(title -> title.number() < layout.shape().preambleLines())
              .filter(title -> namesMeter(title.fields()))
              .toList();
    }
    return !titles.isEmpty() && titles.stream().noneMatch(title -> title.fields().equals(line));
  }

  private static boolean namesMeter(List<String> line) {
    return Phrase.of(line.get(0)).first(Word.SERIALS).isPresent();
  }

  private boolean hasOtherUnit(List<String> line) {
    return columns.values().stream()
        .anyMatch(
            field -> {
              Phrase cell = Phrase.of(at(line, field));
              return cell.isUnit() && !cell.unit().equals(columns.phrase(field).unit());
            });
  }

  private static String at(List<String> line, int field) {
    return field >= 0 && field < line.size() ? line.get(field) : "";
  }
}
