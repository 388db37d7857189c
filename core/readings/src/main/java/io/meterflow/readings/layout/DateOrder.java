package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.text.TextFile;
import io.meterflow.readings.value.StampParser;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Whether 01/02/2024 is in January or in February. */
final class DateOrder extends Spelling<String> {
  private static final Pattern DOTTED = Pattern.compile("\\d\\d?\\. ?\\d\\d?\\..*");
  private static final Pattern SHORT_YEAR_AT_EITHER_END =
      Pattern.compile("\\d\\d-\\d\\d?-\\d\\d(\\D.*)?");
  private static final Pattern HOUR_NUMBER =
      Pattern.compile("(199|20\\d)\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-4])");

  private final StampParser dayFirst = StampParser.of(StampParser.DAY_FIRST);
  private final StampParser monthFirst = StampParser.of(StampParser.MONTH_FIRST);

  private DateOrder() {
    super(StampParser.DAY_FIRST, StampParser.MONTH_FIRST);
  }

  /** The time format of a file for which the user gave none. */
  static String timeFormat(
      List<List<String>> sample, TextFile file, Shape shape, Configuration conf)
      throws IOException {
    List<String> times =
        sample.stream().map(line -> shape.columns().text(Role.TIME, line)).toList();
    refuseIfAll(
        times,
        SHORT_YEAR_AT_EITHER_END,
        file,
        "may have its year first or last. Set input.time.format to a pattern such as yy-MM-dd"
            + " HH:mm, or to day-first or month-first.");
    refuseIfAll(
        times,
        HOUR_NUMBER,
        file,
        "may be a date and hour, or epoch seconds. Set input.time.format to yyyyMMddHH or"
            + " epoch-seconds.");
    return new DateOrder().settle(sample, file, shape, conf).orElse(StampParser.USUAL);
  }

  private static void refuseIfAll(
      List<String> times, Pattern twoWays, TextFile file, String cause) {
    List<String> matching = times.stream().filter(twoWays.asMatchPredicate()).toList();
    if (2 * matching.size() > times.size()) {
      throw new BadInputException(
          "Cannot read "
              + file.name()
              + ": the time "
              + BadInputException.quote(matching.get(0))
              + " "
              + cause);
    }
  }

  @Override
  List<String> texts(Columns columns, List<String> line) {
    return List.of(columns.text(Role.TIME, line));
  }

  @Override
  OptionalDouble read(String text, String format) {
    StampParser parser = format.equals(StampParser.DAY_FIRST) ? dayFirst : monthFirst;
    return parser.parse(text) == StampParser.Kind.UNREADABLE
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) parser.seconds());
  }

  @Override
  Optional<String> customary(String text, Shape shape) {
    return DOTTED.matcher(text).matches() ? Optional.of(StampParser.DAY_FIRST) : Optional.empty();
  }

  @Override
  String question(String text) {
    return "its dates do not show whether "
        + text
        + " has the day or the month first. Set input.time.format to day-first or month-first.";
  }
}
