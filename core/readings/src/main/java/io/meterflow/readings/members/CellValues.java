package io.meterflow.readings.members;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Span;
import io.meterflow.meters.Timeline;
import io.meterflow.meters.points.Installation;
import io.meterflow.readings.text.Limits;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.text.TextFile;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.WallClock;
import io.meterflow.readings.value.ZoneNames;
import io.meterflow.runtime.BadInputException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the days, times and numbers in a file of master data. An IllegalArgumentException says what
 * is wrong with a cell.
 */
public final class CellValues {
  /** Those who write dates with dots put the day first. */
  private static final Pattern DOTTED = Pattern.compile("\\d\\d?\\.\\d\\d?\\.\\d{4}");

  private static final int SHORTEST_DAY = "1/1/24".length();

  private final String order;
  private final DecimalMark mark;
  private final StampParser usual = StampParser.of(StampParser.USUAL);
  private final StampParser dayFirst = StampParser.of(StampParser.DAY_FIRST);
  private final StampParser ordered;
  private boolean orderMatters;
  private boolean markMatters;

  private CellValues(String order, DecimalMark mark) {
    this.order = order;
    this.mark = mark;
    ordered = StampParser.of(order);
  }

  /** Reads a file in each spelling that could matter, and throws unless just one fits all of it. */
  public static <T> T read(TextFile file, Function<CellValues, T> reader) {
    Deque<CellValues> waiting =
        new ArrayDeque<>(List.of(new CellValues(StampParser.DAY_FIRST, DecimalMark.POINT)));
    Set<List<Object>> tried = new HashSet<>();
    Map<CellValues, T> fitting = new LinkedHashMap<>();
    List<BadInputException> faults = new ArrayList<>();
    while (!waiting.isEmpty()) {
      CellValues cells = waiting.removeFirst();
      if (tried.add(List.of(cells.order, cells.mark))) {
        try {
          fitting.put(cells, reader.apply(cells));
        } catch (BadInputException fault) {
          faults.add(fault);
        }
        waiting.addAll(cells.otherSpellings());
      }
    }
    if (fitting.isEmpty()) {
      throw faults.get(0);
    }
    if (fitting.size() > 1) {
      throw new BadInputException(
          file.name()
              + (fitting.keySet().stream().map(cells -> cells.order).distinct().count() > 1
                  ? " does not show whether day or month comes first. Write its days as 2024-12-25."
                  : " has numbers such as 1.234 or 1,234, which can be read in two ways. Write"
                      + " thousands with no mark, and give a fraction more or fewer than three"
                      + " places, as 1.2340."));
    }
    return fitting.values().iterator().next();
  }

  private List<CellValues> otherSpellings() {
    List<CellValues> others = new ArrayList<>(2);
    if (orderMatters) {
      others.add(new CellValues(StampParser.MONTH_FIRST, mark));
    }
    if (markMatters) {
      others.add(new CellValues(order, DecimalMark.COMMA));
    }
    return others;
  }

  private record Stamp(StampParser.Kind kind, long seconds) {}

  private Stamp stamp(String column, String text) {
    StampParser parser = usual;
    StampParser.Kind kind = usual.parse(text);
    if (kind == StampParser.Kind.UNREADABLE && DOTTED.matcher(text).lookingAt()) {
      parser = dayFirst;
      kind = dayFirst.parse(text);
    } else if (kind == StampParser.Kind.UNREADABLE || text.indexOf('/') >= 0) {
      orderMatters |=
          StampParser.ORDERS.stream()
                  .map(each -> stampIn(StampParser.of(each), text))
                  .distinct()
                  .count()
              > 1;
      parser = ordered;
      kind = ordered.parse(text);
    }
    // A bare number would pass for seconds since 1970.
    boolean counted = kind == StampParser.Kind.INSTANT && StringUtils.isNumeric(text);
    if (kind == StampParser.Kind.UNREADABLE || kind == StampParser.Kind.MONTH || counted) {
      throw new IllegalArgumentException(
          column
              + " is "
              + BadInputException.quote(text)
              + ", which is no day. Write it as 2024-12-25");
    }
    return new Stamp(kind, parser.seconds());
  }

  private static Stamp stampIn(StampParser parser, String text) {
    StampParser.Kind kind = parser.parse(text);
    return new Stamp(kind, kind == StampParser.Kind.UNREADABLE ? 0 : parser.seconds());
  }

  /** The local days from one cell to another. An end is open if it is empty or like 9999-12-31. */
  public <V> Timeline.Stretch<V> days(String from, String to, V value) {
    Timeline.Stretch<V> days =
        new Timeline.Stretch<>(day("from", from, DaySet.FIRST), day("to", to, DaySet.LAST), value);
    if (days.firstDay() > days.lastDay()) {
      throw new IllegalArgumentException("from is after to");
    }
    return days;
  }

  private int day(String column, String text, int open) {
    if (text.isEmpty()) {
      return open;
    }
    Stamp stamp = stamp(column, text);
    if (stamp.kind == StampParser.Kind.INSTANT) {
      // Its own offset tells which day was meant.
      stamp = stamp(column, text.replaceFirst("(?i) ?([a-z]{1,4}|[+-]\\d\\d(:?\\d\\d)?)$", ""));
    }
    return isOpen(stamp, open == DaySet.LAST) ? open : Span.utcDayOf(stamp.seconds);
  }

  private static boolean isOpen(Stamp stamp, boolean end) {
    if (Span.PLAUSIBLE.contains(stamp.seconds) || end == (stamp.seconds > 0)) {
      return !Span.PLAUSIBLE.contains(stamp.seconds);
    }
    throw new IllegalArgumentException("its days must lie in " + DayRange.PLAUSIBLE);
  }

  /** When a meter was fitted, or else removed. A day alone stands for its outer end. */
  Installation.Edge edge(String text, boolean end, double read, Supplier<ZoneId> zone) {
    Stamp stamp = text.isEmpty() ? null : stamp(end ? "to" : "from", text);
    if (stamp == null || isOpen(stamp, end)) {
      // A read of 0 often just fills the cell.
      if (read > 0 && end) {
        throw new IllegalArgumentException(
            "a closing read needs the day or time of its removal in to");
      }
      return end ? Installation.Edge.LATEST : Installation.Edge.EARLIEST;
    }
    if (stamp.kind == StampParser.Kind.DATE) {
      int day = Span.utcDayOf(stamp.seconds);
      Span span = Span.of(DayRange.of(day, day), zone.get());
      return new Installation.Edge(
          end ? span.end() : span.start(), Installation.Precision.DAY, read);
    }
    long time =
        stamp.kind == StampParser.Kind.INSTANT
            ? stamp.seconds + regionalShift(text, zone)
            : new WallClock(zone.get()).toEpochSecond(stamp.seconds);
    return new Installation.Edge(time, Installation.Precision.TIME, read);
  }

  /**
   * A name such as CST was parsed in any of its meanings. These seconds give it that of the zone.
   */
  private static int regionalShift(String text, Supplier<ZoneId> zone) {
    return ZoneNames.ANY
        .regionalOffset(text)
        .map(
            parsed ->
                parsed
                    - new ZoneNames("the meters file", Optional.of(zone.get()))
                        .regionalOffset(text)
                        .orElseThrow())
        .orElse(0);
  }

  /** NaN for an empty cell. Where commas part the fields, the mark is a point. */
  double number(String column, String text, char separator) {
    long amount = Amounts.parse(text, mark);
    markMatters |=
        separator != ','
            && Amounts.parse(text, DecimalMark.POINT) != Amounts.parse(text, DecimalMark.COMMA);
    if (amount == Amounts.INVALID && separator == ',') {
      amount = Amounts.parse(text, DecimalMark.COMMA);
    }
    if (amount == Amounts.INVALID) {
      throw new IllegalArgumentException(
          column + " is " + BadInputException.quote(text) + ", which is no number");
    }
    return amount == Amounts.ABSENT ? Double.NaN : Amounts.toDouble(amount);
  }

  /** Throws for one that is empty or too long. */
  public static String serial(String text) {
    String serial = Names.composed(text);
    if (serial.isEmpty() || serial.length() > Limits.SERIAL) {
      throw new IllegalArgumentException(
          "the serial must have 1 to " + Limits.SERIAL + " characters");
    }
    return serial;
  }

  static boolean isDay(String field) {
    return field.length() >= SHORTEST_DAY
        && Character.isDigit(field.charAt(0))
        && !StringUtils.isNumeric(field)
        && StampParser.guess(field) == StampParser.Kind.DATE;
  }

  /** Throws for fields that only a header can give a meaning. */
  static void refuseTerms(List<String> fields) {
    for (String field : fields) {
      if (isDay(field) || field.equalsIgnoreCase("inflow") || field.equalsIgnoreCase("outflow")) {
        throw new IllegalArgumentException(
            BadInputException.quote(field)
                + " is in a column with no name. Give the file a header that calls it from, to or"
                + " role, or anything else to have it ignored");
      }
    }
  }
}
