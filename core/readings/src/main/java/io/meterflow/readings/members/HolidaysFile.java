package io.meterflow.readings.members;

import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.spreading.Holidays;
import io.meterflow.readings.text.TextFile;
import io.meterflow.readings.value.StampParser;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/** Reads a file with a day on each line. Other fields, such as the holiday's name, are ignored. */
final class HolidaysFile {
  private static final Pattern SEPARATORS = Pattern.compile("[;,|\\t]");
  private static final int MOST_BYTES = 1 << 20;

  private HolidaysFile() {}

  static Holidays read(TextFile file, Configuration conf) throws IOException {
    List<String> lines = linesOf(file, conf);
    // The first day ends the titles and the header.
    int first = 0;
    while (first < lines.size() && !hasDay(lines.get(first))) {
      first++;
    }
    if (first == lines.size() && lines.stream().filter(line -> !isEmpty(line)).count() > 1) {
      throw new BadInputException(
          file.name() + " has no day. Write a day on each line, as 2024-12-25.");
    }
    Set<DaySet> readings = new HashSet<>();
    int wrong = 0;
    for (String order : StampParser.ORDERS) {
      DaySet days = new DaySet();
      int line = first;
      while (line < lines.size()
          && (isEmpty(lines.get(line)) || add(lines.get(line), order, days))) {
        line++;
      }
      if (line == lines.size()) {
        readings.add(days);
      } else {
        wrong = Math.max(wrong, line);
      }
    }
    if (readings.isEmpty()) {
      throw new BadInputException(
          "%s, line %d: %s is not a day. Write it as 2024-12-25."
              .formatted(file.name(), wrong + 1, BadInputException.quote(lines.get(wrong))));
    }
    if (readings.size() > 1) {
      throw new BadInputException(
          file.name()
              + " does not show whether day or month comes first. Write its days as 2024-12-25.");
    }
    return new Holidays(readings.iterator().next());
  }

  private static List<String> linesOf(TextFile file, Configuration conf) {
    try (Reader in = file.open(conf, 0, file.length())) {
      char[] text = new char[MOST_BYTES + 1];
      int length = IOUtils.read(in, text);
      if (length > MOST_BYTES) {
        throw new BadInputException(
            file.name() + " has over a million characters, so it is no list of holidays.");
      }
      return new String(text, 0, length).lines().toList();
    } catch (IOException failed) {
      throw file.explain(failed);
    }
  }

  private static boolean isEmpty(String line) {
    return line.chars().noneMatch(Character::isLetterOrDigit) || line.startsWith("#");
  }

  private static boolean hasDay(String line) {
    return !isEmpty(line)
        && StampParser.ORDERS.stream().anyMatch(order -> add(line, order, new DaySet()));
  }

  /** Returns whether the line has a day. */
  private static boolean add(String line, String order, DaySet days) {
    for (String field : SEPARATORS.split(line.replace("\"", ""), -1)) {
      // Dates that can be read in one way only, such as those with dots, need no order.
      for (StampParser parser : List.of(StampParser.of(StampParser.USUAL), StampParser.of(order))) {
        StampParser.Kind kind = parser.parse(field.strip());
        if ((kind == StampParser.Kind.DATE || kind == StampParser.Kind.WALL_TIME)
            && Span.PLAUSIBLE.contains(parser.seconds())) {
          days.add(Span.utcDayOf(parser.seconds()));
          return true;
        }
      }
    }
    return false;
  }
}
