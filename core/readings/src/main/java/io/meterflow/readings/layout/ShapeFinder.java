package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Finds a file's separator, and either its header or the headerless layout that it has. */
final class ShapeFinder {
  /**
   * A file's shape, with some of its readings' lines.
   *
   * @param header absent where the layout fixes the columns and their spelling
   * @param unit that which the titles give
   */
  record Found(
      Shape shape,
      List<List<String>> sample,
      Optional<Header> header,
      Optional<StatedUnit> unit,
      Doubts doubts) {
    Found(Shape shape, List<List<String>> sample, Source file) {
      this(shape, sample, Optional.empty(), Optional.empty(), new Doubts(file.name()));
    }
  }

  private final Source file;
  private final InputSettings settings;

  private ShapeFinder(Source file, InputSettings settings) {
    this.file = file;
    this.settings = settings;
  }

  /** Empty for a file that has nothing but blank lines and empty rows. */
  static Optional<Found> find(
      Source file, Dataset dataset, InputSettings settings, Configuration conf) throws IOException {
    ShapeFinder finder = new ShapeFinder(file, settings);
    List<Character> separators = file.isText() ? settings.separators() : List.of(',');
    Head first = Head.read(file, conf, separators.get(0));
    List<Head> heads = new ArrayList<>();
    for (char separator : separators) {
      if (separator == first.separator()
          || first.lines().stream().anyMatch(line -> line.text().indexOf(separator) >= 0)) {
        Head head = separator == first.separator() ? first : Head.read(file, conf, separator);
        if (head.lines().isEmpty()) {
          return Optional.empty();
        }
        Optional<Found> nem12 = Nem12.find(file, head);
        if (nem12.isPresent()) {
          return nem12;
        }
        heads.add(head);
      }
    }
    Optional<HeaderLine> header = HeaderLine.likeliest(heads, file, settings);
    Headerless headerless = new Headerless(file, dataset, settings);
    Optional<Found> found =
        header
            .filter(HeaderLine::isConvincing)
            .map(finder::under)
            .or(() -> heads.stream().flatMap(head -> headerless.find(head).stream()).findFirst())
            .or(() -> header.map(finder::under));
    return Optional.of(found.orElseThrow(() -> finder.notReadings(first.lines().get(0), heads)));
  }

  private Found under(HeaderLine found) {
    List<Head.Line> lines = found.head().lines();
    Captions captions = new Captions(lines, found.index());
    int last = found.index() + (captions.hasUnitsLine() ? 1 : 0);
    List<List<String>> sample = found.head().fieldsFrom(last + 1);
    Header header =
        new Header(
            file.name(), lines.get(found.index()).fields(), captions.all(), sample, settings);
    header.assign();
    Shape shape =
        new Shape(
            found.head().separator(),
            lines.get(last).number(),
            lines.get(last).bytesAfter(),
            header.columns());
    return new Found(shape, sample, Optional.of(header), captions.unitOfTitles(), header.doubts);
  }

  private BadInputException notReadings(Head.Line first, List<Head> heads) {
    String remedy =
        first.text().indexOf(0) >= 0
            ? "If it is text in UTF-16, set input.encoding=UTF-16LE."
            : "If it does hold readings, name the columns with input.column.serial,"
                + " input.column.time and input.column.register or input.column.difference, by"
                + " header name or as #1, #2 and so on.";
    return new BadInputException(
        file.name()
            + " does not look like meter readings: it has neither a header with a time and a value"
            + " nor a format that Meterflow knows. Line "
            + first.number()
            + " is "
            + BadInputException.quote(first.text())
            + ". "
            + remedy
            + heads.stream()
                .flatMap(head -> guess(head.lines().get(0).fields()).stream())
                .findFirst()
                .orElse(""));
  }

  /** Settings for a line that has a time, and a number after it. */
  private static Optional<String> guess(List<String> fields) {
    int value = fields.size() - 1;
    return IntStream.range(0, value)
        .filter(time -> Guesses.isTime(fields.get(time)) && Guesses.isNumber(fields.get(value)))
        .mapToObj(
            time ->
                " These settings are guesses. Check them, and add them to the command:"
                    + (time > 0 ? "\n  input.column.serial=#1" : "")
                    + "\n  input.column.time=#"
                    + (time + 1)
                    + "\n  input.column.difference=#"
                    + (value + 1))
        .findFirst();
  }

  /** Whether some rows have a time and a number, as readings would. */
  static boolean holdsDatedNumbers(Source table, Configuration conf) throws IOException {
    return Head.read(table, conf, ',').fieldsFrom(0).stream()
            .filter(line -> line.stream().anyMatch(Guesses::isSpelledTime))
            .filter(line -> line.stream().anyMatch(Guesses::isNumber))
            .count()
        > 2;
  }
}
