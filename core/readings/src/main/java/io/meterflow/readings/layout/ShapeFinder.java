package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Finds a file's separator, and either its header or the headerless layout that it has. */
final class ShapeFinder {
  private static final Pattern DAIAD_TIME =
      Pattern.compile("\\d\\d?/\\d\\d?/\\d{4} \\d\\d?:\\d\\d(:\\d\\d)?");
  private static final int TITLE_LINES = 100;

  /**
   * A serial, a time and a value. No other separator need be tried after a line that names them.
   */
  private static final int ROLES_OF_A_READING = 3;

  /** A line that stands straight over the data is a header by more than two roles in a title. */
  private static final int OVER_DATA = 5;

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

  private record Candidate(Head head, int index, int roles, boolean overData) {
    long width() {
      return index < 0 ? 0 : head.lines().get(index).filledFields();
    }

    /**
     * Whether a later line repeats it, or heads more readings of its kind. Either way its own lines
     * are no titles, however few.
     */
    boolean isFollowedBy(Head.Line later) {
      List<String> names = head.lines().get(index).fields();
      return later.fields().equals(names)
          || (roles > 0
              && later.filledFields() == width()
              && head.lines().stream()
                  .skip(index + 1L)
                  .limit(2)
                  .filter(line -> line.number() < later.number())
                  .anyMatch(line -> hasTimeUnder(line.fields(), names, later.fields())));
    }

    /** Whether a line has a time under a name that both headers have. */
    private static boolean hasTimeUnder(List<String> line, List<String> names, List<String> later) {
      return IntStream.range(0, Math.min(line.size(), names.size()))
          .anyMatch(
              field ->
                  Guesses.isSpelledTime(line.get(field))
                      && !names.get(field).isEmpty()
                      && later.stream().anyMatch(names.get(field)::equalsIgnoreCase));
    }

    int score() {
      return 2 * roles + (overData ? OVER_DATA : 0);
    }
  }

  private final Source file;
  private final Dataset dataset;
  private final InputSettings settings;

  private ShapeFinder(Source file, Dataset dataset, InputSettings settings) {
    this.file = file;
    this.dataset = dataset;
    this.settings = settings;
  }

  /** Empty for a file that has nothing but blank lines and empty rows. */
  static Optional<Found> find(
      Source file, Dataset dataset, InputSettings settings, Configuration conf) throws IOException {
    ShapeFinder finder = new ShapeFinder(file, dataset, settings);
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
    Optional<Candidate> header = finder.likeliestHeader(heads);
    Optional<Found> found =
        header
            .filter(line -> line.roles >= ROLES_OF_A_READING || (line.overData && line.roles > 0))
            .map(finder::under)
            .or(() -> heads.stream().flatMap(head -> finder.headerless(head).stream()).findFirst())
            .or(() -> header.map(finder::under));
    return Optional.of(found.orElseThrow(() -> finder.notReadings(first.lines().get(0), heads)));
  }

  /** Lines with data in them are no headers, and end the titles. A label and a date are a title. */
  private Optional<Candidate> likeliestHeader(List<Head> heads) {
    Candidate best = new Candidate(heads.get(0), -1, 0, false);
    for (Head head : heads) {
      if (best.roles >= ROLES_OF_A_READING && best.overData) {
        break;
      }
      int dataLines = 0;
      Candidate fullest = best;
      for (int index = 0;
          index < Math.min(TITLE_LINES + 1, head.lines().size())
              && (best.roles < 2 || dataLines < 3);
          index++) {
        Head.Line line = head.lines().get(index);
        if (line.filledFields() < 2) {
          continue;
        }
        if (line.isDated()) {
          dataLines += best.overData || (best.width() > 2 && line.filledFields() > 2) ? 1 : 0;
          continue;
        }
        if (best.index >= 0 && best.isFollowedBy(line)) {
          break;
        }
        // The titles of a second table may have displaced the header of a short first one.
        if (fullest.roles > best.roles && fullest.isFollowedBy(line)) {
          best = fullest;
          break;
        }
        int roles =
            new Header(file.name(), line.fields(), line.fields(), List.of(), settings).rolesNamed();
        Candidate next = new Candidate(head, index, roles, standsOverData(head.lines(), index));
        best = next.score() > best.score() ? next : best;
        fullest = best.roles > fullest.roles ? best : fullest;
      }
    }
    return best.index < 0 ? Optional.empty() : Optional.of(best);
  }

  /**
   * Whether it names the columns of the dated lines that follow it. That of the time may have no
   * name.
   */
  private static boolean standsOverData(List<Head.Line> lines, int index) {
    int from = index + (new Captions(lines, index).hasUnitsLine() ? 2 : 1);
    List<Head.Line> below = lines.subList(from, Math.min(lines.size(), from + 3));
    Head.Line header = lines.get(index);
    return !below.isEmpty()
        && below.stream().allMatch(Head.Line::isDated)
        && header.filledFields() + (header.fields().get(0).isEmpty() ? 1 : 0)
            >= below.get(0).filledFields();
  }

  private Found under(Candidate found) {
    List<Head.Line> lines = found.head.lines();
    Captions captions = new Captions(lines, found.index);
    int last = found.index + (captions.hasUnitsLine() ? 1 : 0);
    List<List<String>> sample = found.head.fieldsFrom(last + 1);
    Header header =
        new Header(file.name(), lines.get(found.index).fields(), captions.all(), sample, settings);
    header.assign();
    Shape shape =
        new Shape(
            found.head.separator(),
            lines.get(last).number(),
            lines.get(last).bytesAfter(),
            header.columns());
    return new Found(shape, sample, Optional.of(header), captions.unitOfTitles(), header.doubts);
  }

  private Optional<Found> headerless(Head head) {
    boolean positional =
        settings.columns().containsKey(Role.TIME)
            && settings.columns().values().stream().allMatch(NamedColumns::isPositional);
    for (int index = 0; index < Math.min(TITLE_LINES + 1, head.lines().size()); index++) {
      Head.Line line = head.lines().get(index);
      List<List<String>> sample = head.fieldsFrom(index);
      Header header = new Header(file.name(), List.of(), List.of(), sample, settings);
      Optional<Columns> columns = positional ? byPosition(line, header) : daiad(line);
      if (columns.isPresent()) {
        List<Head.Line> above = head.lines().subList(0, index);
        // An unknown header may say that the columns are not DAIAD's.
        if (!positional
            && above.stream()
                .anyMatch(
                    title -> title.filledFields() >= columns.get().width() && !title.holdsData())) {
          return Optional.empty();
        }
        // A damaged first reading is rejected like any other, not passed over as a title.
        Head.Line start =
            above.stream()
                .filter(
                    title -> title.fields().size() == columns.get().width() && title.holdsData())
                .findFirst()
                .orElse(line);
        return Optional.of(
            new Found(
                new Shape(head.separator(), start.number() - 1, start.bytesBefore(), columns.get()),
                sample,
                Optional.of(header).filter(any -> positional),
                Optional.empty(),
                header.doubts));
      }
    }
    return Optional.empty();
  }

  private Optional<Columns> byPosition(Head.Line line, Header header) {
    header.assign();
    Columns columns = header.columns();
    String time = columns.text(Role.TIME, line.fields());
    boolean reading =
        settings
            .timeFormat()
            .map(format -> StampParser.of(format).parse(time) != StampParser.Kind.UNREADABLE)
            .orElseGet(() -> Guesses.isTime(time));
    return reading && line.fields().size() > columns.lastNeeded()
        ? Optional.of(columns)
        : Optional.empty();
  }

  private Optional<Columns> daiad(Head.Line line) {
    int width = line.fields().size();
    while (width > 0 && width % 3 != 0 && line.fields().get(width - 1).isEmpty()) {
      width--;
    }
    int serial = width == 6 ? 2 : 0;
    if ((width != 3 && width != 6)
        || !DAIAD_TIME.matcher(line.fields().get(serial + 1)).matches()) {
      return Optional.empty();
    }
    Map<Role, List<Integer>> fields =
        new EnumMap<>(Map.of(Role.SERIAL, List.of(serial), Role.TIME, List.of(serial + 1)));
    if (width == 6) {
      fields.putAll(Map.of(Role.REGISTER, List.of(4), Role.DIFFERENCE, List.of(5)));
    } else {
      fields.put(dataset == Dataset.FORECASTS ? Role.DIFFERENCE : Role.REGISTER, List.of(2));
    }
    Map<Role, List<Integer>> named =
        new NamedColumns(List.of(), settings, new Doubts(file.name())).all();
    if (named.containsKey(Role.REGISTER) || named.containsKey(Role.DIFFERENCE)) {
      fields.keySet().removeAll(Set.of(Role.REGISTER, Role.DIFFERENCE));
    }
    fields.putAll(named);
    return Optional.of(new Columns(fields, width));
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
