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
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/** The lines of a file of master data, with their fields in the standard order. */
public final class MemberLines {
  static final Set<String> SERIAL = Names.setOf("serial serialnumber meter meterid meterserial");

  /** Groups and users list supply points, which mostly go by their meter's serial. */
  public static final Set<String> MEMBER =
      Names.setOf("serial serialnumber meter meterid meterserial point supplypoint");

  public static final Set<String> FROM =
      Names.setOf(
          "from validfrom fromdate datefrom start startdate since firstday movein moveindate");
  public static final Set<String> TO =
      Names.setOf("to validto todate dateto end enddate until lastday moveout moveoutdate");

  private static final int HEAD_CHARS = 1 << 13;

  /** Receives the fields of a line. An IllegalArgumentException says what is wrong with it. */
  @FunctionalInterface
  public interface Visitor {
    void visit(String[] fields, long line);
  }

  private final MemberColumns columns;
  private final String expected;
  private final TextFile file;

  /** Knows a title or a header of unknown names, even one with as many fields as the data. */
  private final Predicate<List<String>> isTitle;

  /** How many of the first fields need no header. */
  private final int standard;

  private boolean started;
  private boolean titled;

  private Consumer<List<String>> beyond = fields -> {};
  private char separator;

  MemberLines(
      TextFile file,
      String expected,
      List<Set<String>> names,
      int standard,
      Predicate<List<String>> isTitle) {
    this.standard = standard;
    this.file = file;
    this.isTitle = isTitle;
    this.expected = expected;
    columns = new MemberColumns(expected, names, standard);
  }

  /** For a file that must have a header. That is the first line which names the first field. */
  public static MemberLines withHeader(TextFile file, String expected, List<Set<String>> names) {
    return new MemberLines(file, expected, names, 0, line -> true);
  }

  /** Visits each line below the header of such a file, which must name its first few fields. */
  public void read(Configuration conf, int required, Visitor visitor) {
    read(
        conf,
        2,
        fields -> false,
        (fields, line) -> {
          requireColumns(required);
          visitor.visit(fields, line);
        });
    requireColumns(required);
  }

  private void requireColumns(int required) {
    if (!columns.hasFirst(required)) {
      throw new BadInputException(
          file.name() + " needs a header that names its columns, as in " + expected + ".");
    }
  }

  /** Gives a check the fields after the standard ones, in a file that has no header. */
  MemberLines checking(Consumer<List<String>> check) {
    beyond = check;
    return this;
  }

  /** Refuses the unknown columns whose folded names pass a test, while any known one is absent. */
  public MemberLines suspecting(Predicate<String> names) {
    columns.suspect(names);
    return this;
  }

  /**
   * Adds a last field, from a column with one of some names. That column plays no part in finding
   * the header or the other fields, so it may be one of those too.
   */
  MemberLines labelled(Set<String> names) {
    columns.label(names);
    return this;
  }

  /** Whether a file that has been read had text, but neither a header nor a line of data. */
  boolean hadOnlyTitles() {
    return titled && !started;
  }

  /** That of the file, once it is being read. */
  char separator() {
    return separator;
  }

  /**
   * Visits each line below the titles and the header. The first that passes the test ends those.
   */
  void read(Configuration conf, int fewestFields, Predicate<String[]> isData, Visitor visitor) {
    long line = 0;
    try (BufferedReader in = new BufferedReader(file.open(conf, 0, file.length()), HEAD_CHARS)) {
      separator = separator(in, fewestFields);
      for (CsvRecord record :
          CsvReader.builder()
              .fieldSeparator(separator)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .maxBufferSize(Limits.LINE)
              .build(BareFields.handler(), new LineFeeds(in))) {
        line = record.getStartingLineNumber();
        visit(record, isData, visitor);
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

  private void visit(CsvRecord record, Predicate<String[]> isData, Visitor visitor) {
    int filled = 0;
    for (int at = 0; at < record.getFieldCount(); at++) {
      String field = record.getField(at);
      filled += field.isEmpty() ? 0 : 1;
      if (field.indexOf('\n') >= 0 && field.indexOf(separator) >= 0) {
        throw new IllegalArgumentException(
            "a quote is not closed, and would swallow the lines below. Close it");
      }
    }
    if (filled == 0 || (started && columns.isRepeatedBy(record.getFields()))) {
      return;
    }
    if (!started && columns.takeAsHeader(record.getFields())) {
      started = true;
      return;
    }
    String[] fields = columns.fieldsOf(record);
    int present = columns.present(record);
    if (!started
        && !(present > 1 && isData.test(fields))
        && (filled < 3 || isTitle.test(record.getFields()))) {
      titled = true;
      return;
    }
    started = true;
    if (present < standard) {
      throw new IllegalArgumentException("too few fields. A line must be " + expected);
    }
    columns.refuseUnnamed(record);
    if (!columns.hasHeader() && record.getFieldCount() > standard) {
      beyond.accept(record.getFields().subList(standard, record.getFieldCount()));
    }
    visitor.visit(fields, record.getStartingLineNumber());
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
