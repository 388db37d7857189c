package io.meterflow.phasor.points;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.text.LineFeeds;
import io.meterflow.readings.text.Names;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table of points whose columns are found by their names, as openPDC or DatAWare export them. */
final class PointsCsv {
  private static final int HEADER_SEARCH_ROWS = 50;
  private static final int LONGEST_ROW = 1 << 16;
  private static final Pattern WHOLE = Pattern.compile("(\\d{1,10})(?:[.,]0{1,2})?");
  private static final Pattern DECIMAL = Pattern.compile("\\d*[.,]?\\d+(?:[eE][-+]?\\d{1,3})?");

  private final List<String> header;
  private final int id;
  private final int name;
  private final int type;
  private final int rate;
  private final int interval;
  private final int enabled;

  private PointsCsv(List<String> row) {
    header = row.stream().map(Names::fold).toList();
    id = column("historianid", "databaseindex", "pointid", "id");
    // DatAWare's Point ID is the name.
    name =
        header.contains("databaseindex")
            ? column("name", "pointid")
            : column("name", "pointtag", "pointname", "tag");
    type = column("signaltype", "synonym2", "signalacronym", "type", "pointtype");
    rate = column("rate", "framespersecond", "fps", "framerate", "samplespersecond", "samplerate");
    interval = column("scanrate");
    enabled = column("enabled");
  }

  private int column(String... names) {
    return Stream.of(names).mapToInt(header::indexOf).filter(at -> at >= 0).findFirst().orElse(-1);
  }

  private boolean isHeader() {
    return id >= 0 && (name >= 0 || type >= 0 || rate >= 0 || interval >= 0);
  }

  /** Opens the text from its start. */
  @FunctionalInterface
  interface Source {
    Reader open() throws IOException;
  }

  static void read(Source source, PointTable table) throws IOException {
    for (char separator : InputSettings.USUAL_SEPARATORS) {
      try (CsvReader<CsvRecord> rows = rows(source.open(), separator)) {
        Iterator<CsvRecord> rest = rows.iterator();
        for (int left = HEADER_SEARCH_ROWS; left > 0 && rest.hasNext(); left--) {
          PointsCsv columns = new PointsCsv(rest.next().getFields());
          if (columns.isHeader()) {
            rest.forEachRemaining(row -> columns.add(row, separator, table));
            return;
          }
        }
      } catch (UncheckedIOException failed) {
        throw requireNonNull(failed.getCause());
      } catch (CsvParseException tooLong) {
        throw new IllegalArgumentException(
            "a row, or a quote that is never closed, is longer than the limit of "
                + Words.counted(LONGEST_ROW, "character"),
            tooLong);
      }
    }
    throw new IllegalArgumentException("it has no header such as point_id,name,signal_type,rate");
  }

  private static CsvReader<CsvRecord> rows(Reader in, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .trimWhitespacesAroundQuotes(false)
        .maxBufferSize(LONGEST_ROW)
        .build(
            CsvRecordHandler.builder().maxFieldSize(LONGEST_ROW).maxRecordSize(LONGEST_ROW).build(),
            new LineFeeds(in));
  }

  private void add(CsvRecord row, char separator, PointTable table) {
    List<String> fields = row.getFields().stream().map(PointsCsv::bare).toList();
    if (fields.stream().allMatch(String::isEmpty)
        || Names.fold(field(fields, id)).equals(header.get(id))) {
      return;
    }
    try {
      if (row.getFields().stream()
          .anyMatch(
              field ->
                  field
                      .lines()
                      .skip(1)
                      .anyMatch(line -> line.matches("\\d+\\Q" + separator + "\\E.*")))) {
        throw new IllegalArgumentException(
            "a quote is not closed, and would swallow the lines below");
      }
      String on = field(fields, enabled).toLowerCase(Locale.ROOT);
      table.add(
          new Point(
              id(field(fields, id)),
              field(fields, name),
              Signal.of(field(fields, type)),
              rate(field(fields, rate), field(fields, interval)),
              !Set.of("0", "false", "no").contains(on)));
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(
          "in line " + row.getStartingLineNumber() + ", " + wrong.getMessage(), wrong);
    }
  }

  private static String bare(String field) {
    return field.replace('\u00a0', ' ').strip();
  }

  private static String field(List<String> fields, int column) {
    return column >= 0 && column < fields.size() ? fields.get(column) : "";
  }

  private static int id(String text) {
    Matcher whole = WHOLE.matcher(text);
    if (!whole.matches() || Long.parseLong(whole.group(1)) > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          BadInputException.quote(text) + " is not a point ID, which has only digits");
    }
    return Integer.parseInt(whole.group(1));
  }

  private static double rate(String perSecond, String seconds) {
    double given = number(perSecond);
    if (given > Rates.HIGHEST) {
      throw new IllegalArgumentException(
          "the rate "
              + perSecond
              + " is above the limit of "
              + Words.number(Rates.HIGHEST)
              + " a second");
    }
    return given > 0 ? given : Rates.ofInterval(number(seconds));
  }

  private static double number(String text) {
    if (text.isEmpty() || text.equalsIgnoreCase("null")) {
      return 0;
    }
    if (text.length() > Point.LONGEST_NAME || !DECIMAL.matcher(text).matches()) {
      throw new IllegalArgumentException(
          BadInputException.quote(text) + " is not a rate, such as 30");
    }
    return Double.parseDouble(text.replace(',', '.'));
  }
}
