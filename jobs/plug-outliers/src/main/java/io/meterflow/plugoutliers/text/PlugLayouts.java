package io.meterflow.plugoutliers.text;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.text.TextFile;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.StringTokenizer;
import org.apache.hadoop.conf.Configuration;

/** Works out a file's layout from its first lines. */
public final class PlugLayouts {
  private static final int SAMPLE_LINES = 100;
  private static final int MOST_COLUMNS = 100;
  private static final long YEAR_2008 = 1_199_145_600;
  private static final long YEAR_2036 = 2_082_758_400;
  private static final int MOST_NUMBERS_OF_A_TITLE = 2;
  private static final String FORMATS =
      "Lines need six numbers (id, time, plug, household, house, load), the seven of DEBS 2014 (id,"
          + " time, value, property, plug, household, house), or a header with these names.";

  private final String name;
  private final List<String> lines;
  private final InputSettings settings;

  private PlugLayouts(String name, List<String> lines, InputSettings settings) {
    this.name = name;
    this.lines = lines;
    this.settings = settings;
  }

  /** Empty if the file has no readings at all. Throws if it holds something else. */
  public static Optional<PlugLayout> detect(
      TextFile file, InputSettings settings, Configuration conf) throws IOException {
    List<String> lines = new ArrayList<>();
    try (LineBlocks blocks = new LineBlocks(file, conf, 0, file.length())) {
      while (lines.size() < SAMPLE_LINES && blocks.next()) {
        blocks.text(0, blocks.end()).lines().filter(line -> !line.isBlank()).forEach(lines::add);
      }
    }
    return detect(file.name(), lines, settings);
  }

  static Optional<PlugLayout> detect(String name, List<String> lines, InputSettings settings) {
    return new PlugLayouts(name, lines, settings).detect();
  }

  private Optional<PlugLayout> detect() {
    List<Character> separators = settings.separators();
    if (separators.get(0) > Byte.MAX_VALUE) {
      throw new BadInputException("For plug readings, input.separator must be an ASCII character.");
    }
    for (int at = 0; at < lines.size(); at++) {
      for (char separator : separators) {
        if (numbers(split(lines.get(at), separator)) >= PlugField.NEEDED.size()) {
          return Optional.of(layout(at, separator));
        }
      }
    }
    if (lines.isEmpty()
        || separators.stream().anyMatch(each -> isHeader(lines.get(lines.size() - 1), each))) {
      return Optional.empty();
    }
    throw notReadings(lines.get(0));
  }

  private PlugLayout layout(int firstData, char separator) {
    List<String> above = lines.subList(0, firstData);
    List<String> data = lines.subList(firstData, lines.size());
    // A row of units may stand below the header, and looks like one with unknown names.
    int header = lastIndexOf(above, line -> isHeader(line, separator));
    header =
        header >= 0 ? header : lastIndexOf(above, line -> namesColumns(split(line, separator)));
    List<PlugField> columns =
        header < 0 ? byPosition(data, separator) : byHeader(above.get(header), separator);
    Stream<String> heading =
        Stream.concat(
            above.stream().limit(header + 1L),
            above.stream().skip(header + 1L).filter(line -> isTitle(line, separator)));
    boolean commas =
        settings
            .decimalMark()
            .map(mark -> mark == DecimalMark.COMMA)
            .orElseGet(() -> hasDecimalCommas(data, separator));
    return new PlugLayout(
        columns,
        separator,
        commas ? ',' : '.',
        // Where loads are whole watts, 1.234 is more likely to be a thousand than one.
        columns.contains(PlugField.PROPERTY) || settings.decimalMark().isPresent(),
        timeUnitsPerSecond(data, separator, columns.indexOf(PlugField.TIME)),
        heading.map(String::strip).toList());
  }

  /**
   * Times that would lie 36,000 years ahead as seconds, and lie in ours in a finer unit, have that.
   */
  private long timeUnitsPerSecond(List<String> data, char separator, int column) {
    Optional<Integer> stated = settings.timeFormat().flatMap(StampParser::epochUnitsPerSecond);
    if (stated.isPresent()) {
      return stated.get();
    }
    long[] times =
        data.stream()
            .limit(SAMPLE_LINES)
            .map(line -> split(line, separator))
            .mapToLong(
                fields -> column < fields.size() ? NumberUtils.toLong(fields.get(column)) : 0)
            .sorted()
            .toArray();
    long median = times[times.length / 2];
    return LongStream.of(1000, 1_000_000, 1_000_000_000)
        .filter(units -> median / units >= YEAR_2008 && median / units < YEAR_2036)
        .findAny()
        .orElse(1);
  }

  private static int lastIndexOf(List<String> lines, Predicate<String> test) {
    return IntStream.range(0, lines.size()).filter(at -> test.test(lines.get(at))).max().orElse(-1);
  }

  /** What is left of a damaged first reading is no title, and is rejected like any other line. */
  private static boolean isTitle(String line, char separator) {
    return line.chars().noneMatch(Character::isDigit)
        || (line.chars().anyMatch(Character::isLetter)
            && numbers(split(line, separator)) <= MOST_NUMBERS_OF_A_TITLE);
  }

  private List<PlugField> byPosition(List<String> data, char separator) {
    List<Integer> widths =
        data.stream().limit(SAMPLE_LINES).map(line -> split(line, separator).size()).toList();
    int six = Collections.frequency(widths, PlugField.SIX.size());
    int seven = Collections.frequency(widths, PlugField.DEBS.size());
    if (six + seven == 0) {
      throw notReadings(data.get(0));
    }
    return six >= seven ? PlugField.SIX : PlugField.DEBS;
  }

  private List<PlugField> byHeader(String header, char separator) {
    List<PlugField> named = fieldsOf(header, separator);
    boolean unclear =
        named.stream()
            .anyMatch(field -> field != PlugField.OTHER && Collections.frequency(named, field) > 1);
    // A seventh column where DEBS has its property must not be ignored: work would count as load.
    boolean mayBeDebs = fits(named, PlugField.DEBS);
    if (!unclear && !mayBeDebs && named.containsAll(PlugField.NEEDED)) {
      return named;
    }
    if (mayBeDebs || fits(named, PlugField.SIX)) {
      return mayBeDebs ? PlugField.DEBS : PlugField.SIX;
    }
    throw new BadInputException(
        name
            + ": the header "
            + BadInputException.quote(header)
            + " does not name each of time, plug, household, house and load once. Rename its"
            + " columns.");
  }

  /** The lines below such a header would be read with the wrong columns. */
  static void refuseOtherHeader(String name, String line, PlugLayout layout) {
    if (isHeader(line, layout.separator)
        && !fits(fieldsOf(line, layout.separator), layout.columns)) {
      throw new BadInputException(
          name
              + ": "
              + BadInputException.quote(line)
              + " starts another table, whose columns differ from those above. Save each table as"
              + " a file of its own.");
    }
  }

  /** Whether every known name stands where a format has that field. */
  private static boolean fits(List<PlugField> named, List<PlugField> format) {
    return named.size() == format.size()
        && IntStream.range(0, named.size())
            .allMatch(at -> named.get(at) == PlugField.OTHER || named.get(at) == format.get(at));
  }

  private BadInputException notReadings(String line) {
    return new BadInputException(
        name
            + " does not hold plug readings: it starts with "
            + BadInputException.quote(line)
            + ". "
            + FORMATS);
  }

  private static boolean isHeader(String line, char separator) {
    return namesColumns(split(line, separator))
        && fieldsOf(line, separator).containsAll(PlugField.NEEDED);
  }

  private static boolean namesColumns(List<String> fields) {
    return fields.size() >= PlugField.NEEDED.size()
        && fields.size() <= MOST_COLUMNS
        && numbers(fields) == 0;
  }

  private static List<PlugField> fieldsOf(String header, char separator) {
    return split(header, separator).stream().map(PlugField::named).toList();
  }

  private static long numbers(List<String> fields) {
    return fields.stream()
        .filter(field -> !field.isEmpty() && "0123456789+-.".indexOf(field.charAt(0)) >= 0)
        .count();
  }

  /** Between commas, a decimal comma can only stand in quotes. */
  private static boolean hasDecimalCommas(List<String> data, char separator) {
    Pattern comma = Pattern.compile(separator == ',' ? "\"\\d+,\\d+\"" : "\\d,\\d");
    return data.stream().filter(comma.asPredicate()).count()
        > data.stream().filter(line -> line.contains(".")).count();
  }

  /** The fields with no quotes or padding, up to the last one that is not empty. */
  private static List<String> split(String line, char separator) {
    List<String> fields =
        new StringTokenizer(line, separator, '"')
            .setIgnoreEmptyTokens(false).getTokenList().stream()
                .map(field -> field.replace('"', ' ').strip())
                .toList();
    int size = fields.size();
    while (size > 0 && fields.get(size - 1).isEmpty()) {
      size--;
    }
    return fields.subList(0, size);
  }
}
