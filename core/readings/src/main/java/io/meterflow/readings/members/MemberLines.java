package io.meterflow.readings.members;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.LineFeeds;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/** The lines of a groups or users file, with their fields in the standard order. */
final class MemberLines {
  private static final int HEAD_CHARS = 1 << 13;

  /** Receives the fields of a line. An IllegalArgumentException says what is wrong with it. */
  @FunctionalInterface
  interface Visitor {
    void visit(String[] fields, long line);
  }

  /** The header names of each field, folded. */
  private final List<Set<String>> names;

  private final String expected;
  private final TextFile file;

  /** Knows a title or a header of unknown names, even one with as many fields as the data. */
  private final Predicate<List<String>> isTitle;

  /** Where each field stands in this file, or -1. */
  private int[] positions;

  private boolean started;

  MemberLines(
      TextFile file, String expected, List<Set<String>> names, Predicate<List<String>> isTitle) {
    this.file = file;
    this.isTitle = isTitle;
    this.expected = expected;
    this.names = names;
    positions = IntStream.range(0, names.size()).toArray();
  }

  /**
   * Visits each line below the titles and the header. The first that passes the test ends those.
   */
  void read(Configuration conf, int fewestFields, Predicate<String[]> isData, Visitor visitor) {
    long line = 0;
    try (BufferedReader in = new BufferedReader(file.open(conf, 0, file.length()), HEAD_CHARS)) {
      char separator = separator(in, fewestFields);
      for (CsvRecord record :
          CsvReader.builder()
              .fieldSeparator(separator)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .maxBufferSize(Limits.LINE)
              .build(BareFields.handler(), new LineFeeds(in))) {
        line = record.getStartingLineNumber();
        visit(record, separator, fewestFields, isData, visitor);
      }
    } catch (IllegalArgumentException wrong) {
      throw new BadInputException(
          file.name() + ", line " + line + ": " + wrong.getMessage() + ".", wrong);
    } catch (CsvParseException tooLong) {
      throw new BadInputException(
          "%s, line %d: a field is longer than the limit of %s characters, or the line than %s. Look for a quote that is never closed."
              .formatted(
                  file.name(), line + 1, Words.number(Limits.FIELD), Words.number(Limits.LINE)),
          tooLong);
    } catch (UncheckedIOException failed) {
      throw file.explain(requireNonNull(failed.getCause()));
    } catch (IOException failed) {
      throw file.explain(failed);
    }
  }

  private void visit(
      CsvRecord record,
      char separator,
      int fewestFields,
      Predicate<String[]> isData,
      Visitor visitor) {
    int filled = 0;
    for (int at = 0; at < record.getFieldCount(); at++) {
      String field = record.getField(at);
      filled += field.isEmpty() ? 0 : 1;
      if (field.indexOf('\n') >= 0 && field.indexOf(separator) >= 0) {
        throw new IllegalArgumentException(
            "a quote is not closed, and would swallow the lines below. Close it");
      }
    }
    if (filled == 0 || (!started && takeAsHeader(record.getFields()))) {
      return;
    }
    String[] fields = new String[positions.length];
    int present = 0;
    for (int field = 0; field < fields.length; field++) {
      boolean there = positions[field] < record.getFieldCount();
      fields[field] = there && positions[field] >= 0 ? record.getField(positions[field]) : "";
      present += there ? 1 : 0;
    }
    if (!started
        && !(present > 1 && isData.test(fields))
        && (filled < 3 || isTitle.test(record.getFields()))) {
      return;
    }
    started = true;
    if (present < fewestFields) {
      throw new IllegalArgumentException("too few fields. A line must be " + expected);
    }
    visitor.visit(fields, record.getStartingLineNumber());
  }

  private boolean takeAsHeader(List<String> line) {
    List<String> folded = line.stream().map(Names::fold).toList();
    int[] found =
        names.stream()
            .mapToInt(
                wanted ->
                    IntStream.range(0, folded.size())
                        .filter(at -> wanted.contains(folded.get(at)))
                        .findFirst()
                        .orElse(-1))
            .toArray();
    if (IntStream.of(found).filter(at -> at >= 0).count() < 2) {
      return false;
    }
    // A column of unknown name keeps its standard place, if no other has taken that.
    positions =
        IntStream.range(0, found.length)
            .map(
                field ->
                    found[field] >= 0 || IntStream.of(found).anyMatch(at -> at == field)
                        ? found[field]
                        : field)
            .toArray();
    started = true;
    return true;
  }

  /** The candidate that divides the most of the first lines into enough fields. */
  private static char separator(BufferedReader in, int fewestFields) throws IOException {
    char[] head = new char[HEAD_CHARS];
    in.mark(HEAD_CHARS + 1);
    List<String> lines =
        new String(head, 0, IOUtils.read(in, head))
            .replaceAll("\"[^\"\\n]*\"", "")
            .lines()
            .toList();
    in.reset();
    return Collections.max(
        InputSettings.USUAL_SEPARATORS,
        Comparator.comparingLong(
            candidate ->
                lines.stream()
                    .filter(
                        line ->
                            line.chars().filter(c -> c == candidate).count() >= fewestFields - 1)
                    .count()));
  }
}
