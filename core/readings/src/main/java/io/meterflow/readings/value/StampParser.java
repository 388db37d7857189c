package io.meterflow.readings.value;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the text of a time. It keeps the last result, so it is not thread-safe. */
public abstract class StampParser {
  public static final String USUAL = "";
  public static final String DAY_FIRST = "day-first";
  public static final String MONTH_FIRST = "month-first";
  public static final String SPREADSHEET_DAYS = "spreadsheet-days";
  public static final List<String> ORDERS = List.of(DAY_FIRST, MONTH_FIRST);

  /** What the text told. */
  public enum Kind {
    INSTANT,
    WALL_TIME,
    DATE,
    MONTH,
    UNREADABLE
  }

  static final int SECONDS_PER_DAY = 86_400;

  private static final Map<String, Integer> EPOCH_UNITS =
      Map.of("epoch-seconds", 1, "epoch-millis", 1000);

  long seconds;
  int micros;
  boolean closesDay;
  ZoneNames zoneNames = ZoneNames.ANY;

  /** A parser for a value of input.time.format. */
  public static StampParser of(String format) {
    return switch (format) {
      case USUAL -> new UsualStamps(UsualDates.Order.UNKNOWN);
      case DAY_FIRST -> new UsualStamps(UsualDates.Order.DAY_FIRST);
      case MONTH_FIRST -> new UsualStamps(UsualDates.Order.MONTH_FIRST);
      case SPREADSHEET_DAYS -> new SpreadsheetStamps();
      default ->
          epochUnitsPerSecond(format)
              .<StampParser>map(EpochStamps::new)
              .orElseGet(() -> new PatternStamps(format));
    };
  }

  /** What a text could tell, with either its day or its month first. */
  public static Kind guess(String text) {
    Kind dayFirst = of(DAY_FIRST).parse(text);
    return dayFirst == Kind.UNREADABLE ? of(MONTH_FIRST).parse(text) : dayFirst;
  }

  /** Empty unless the format is a count from 1970. */
  public static Optional<Integer> epochUnitsPerSecond(String format) {
    return Optional.ofNullable(EPOCH_UNITS.get(format));
  }

  /** Returns the format, or throws IllegalArgumentException. */
  public static String checkFormat(String format) {
    try {
      of(format);
      return format;
    } catch (IllegalArgumentException invalid) {
      throw new IllegalArgumentException(
          "give day-first, month-first, epoch-seconds, epoch-millis, spreadsheet-days or a pattern"
              + " such as dd/MM/yyyy HH:mm",
          invalid);
    }
  }

  /** Makes it read the short names of zones as one file means them. */
  public final StampParser with(ZoneNames names) {
    zoneNames = names;
    return this;
  }

  public abstract Kind parse(char[] text, int from, int to);

  public final Kind parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  /** Takes a time that was not text, in microseconds. */
  public final void set(long epochMicros) {
    seconds = Math.floorDiv(epochMicros, 1_000_000);
    micros = Math.floorMod(epochMicros, 1_000_000);
  }

  /** Seconds since 1970 began: in UTC for an instant, and on the wall clock otherwise. */
  public final long seconds() {
    return seconds;
  }

  /** The microseconds within that second. */
  public final int micros() {
    return micros;
  }

  /** Whether its time of day was spelled 24:00. */
  public final boolean closesDay() {
    return closesDay;
  }
}
