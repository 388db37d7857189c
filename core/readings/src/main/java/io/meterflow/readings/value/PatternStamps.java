package io.meterflow.readings.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;

/** Times in a pattern that the user gave. */
final class PatternStamps extends StampParser {
  private final DateTimeFormatter format;
  private final boolean namesZone;

  PatternStamps(String pattern) {
    namesZone = pattern.contains("z");
    format =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(pattern)
            // Strict parsing refuses 30 February, but needs an era beside yyyy.
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  @Override
  public Kind parse(char[] text, int from, int to) {
    try {
      String whole = new String(text, from, to - from);
      TemporalAccessor parsed = format.parse(whole);
      LocalDate date = LocalDate.from(parsed);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      micros = time == null ? 0 : time.get(ChronoField.MICRO_OF_SECOND);
      // hh without am or pm leaves the time of day open.
      if (time == null
          && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
              || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        return Kind.UNREADABLE;
      }
      if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
        // Java picks one meaning of a name such as CST, whatever the file's zone.
        Optional<Integer> offset =
            namesZone && !parsed.isSupported(ChronoField.OFFSET_SECONDS)
                ? zoneNames.regionalOffset(whole)
                : Optional.empty();
        seconds =
            offset.isPresent()
                ? LocalDateTime.from(parsed).toEpochSecond(ZoneOffset.UTC) - offset.get()
                : parsed.getLong(ChronoField.INSTANT_SECONDS);
        return Kind.INSTANT;
      }
      seconds = date.toEpochDay() * SECONDS_PER_DAY + (time == null ? 0 : time.toSecondOfDay());
      return time == null ? Kind.DATE : Kind.WALL_TIME;
    } catch (DateTimeException unreadable) {
      return Kind.UNREADABLE;
    }
  }
}
