package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.value.ZoneNames;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Works out what a file's times mean, reading on from its head where it must. */
final class TimingFinder {
  private static final Pattern UTC_OFFSET =
      Pattern.compile("(?i)(UTC|GMT) ?([+-]\\d\\d?(:\\d\\d)?)");
  private static final int GRID_SECONDS = 300;
  private static final List<Integer> USUAL_MINUTES = List.of(60, 30, 15, 10, 5);

  private final Source file;
  private final Shape shape;
  private final Columns columns;
  private final List<List<String>> sample;
  private final InputSettings settings;
  private final Configuration conf;
  private final Doubts doubts;

  TimingFinder(Source file, ShapeFinder.Found found, InputSettings settings, Configuration conf) {
    this.file = file;
    shape = found.shape();
    columns = shape.columns();
    sample = found.sample();
    doubts = found.doubts();
    this.settings = settings;
    this.conf = conf;
  }

  Timing find(String format) throws IOException {
    Optional<ZoneId> zone = zoneInHeader().or(settings::zone);
    StampParser stamps = StampParser.of(format);
    if (zone.isEmpty()
        && !columns.has(Role.ZONE)
        && sample.stream().limit(3).anyMatch(line -> isLocal(stamps, line))) {
      doubts.add(
          "its times have no offset, and their zone is not known. Give it with --zone or"
              + " input.time.zone.",
          "input.time.zone=UTC");
    }
    if (columns.has(Role.INTERVAL)) {
      return numbered(format, zone);
    }
    boolean ends =
        settings.marks().isPresent()
            ? settings.marks().get() == InputSettings.Marks.END
            : marksEnds(stamps);
    boolean midnightEndsDate =
        columns.of(Role.TIME).size() == 2
            && !columns.has(Role.BOUND)
            && !columns.spans()
            && midnightEndsDate(stamps);
    return new Timing(
        format,
        zone,
        ends || (midnightEndsDate && settings.marks().isEmpty()),
        midnightEndsDate,
        0,
        0);
  }

  /** Whether the rows run on from 23:30 and 23:45 to 00:00 of the same date, in either order. */
  private boolean midnightEndsDate(StampParser stamps) {
    long[] times =
        sample.stream()
            .filter(line -> stamps.parse(columns.stamp(line)) == StampParser.Kind.WALL_TIME)
            .mapToLong(line -> stamps.seconds())
            .toArray();
    for (int at = 1; at + 1 < times.length; at++) {
      for (int side = -1; side <= 1; side += 2) {
        long step = times[at] - times[at - side];
        long midnight = times[at + side];
        // Where one meter follows another, that midnight comes twice.
        if (step > 0
            && step <= 3600
            && midnight % Intervals.SECONDS_PER_DAY == 0
            && midnight + Intervals.SECONDS_PER_DAY == times[at] + step
            && LongStream.of(times).filter(time -> time == midnight).count() == 1) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isLocal(StampParser stamps, List<String> line) {
    int first = columns.has(Role.TIME) ? columns.of(Role.TIME).get(0) : 0;
    StampParser.Kind kind = stamps.parse(columns.stamp(line));
    return first < line.size()
        && kind != StampParser.Kind.INSTANT
        && kind != StampParser.Kind.UNREADABLE;
  }

  private Optional<ZoneId> zoneInHeader() {
    for (int field : settings.hasOwnZone() ? List.<Integer>of() : columns.of(Role.TIME)) {
      if (columns.phrase(field).has(Word.UTC)) {
        Matcher offset = UTC_OFFSET.matcher(columns.captions().get(field));
        return ZoneNames.ANY.parse(
            offset.find() ? offset.group(2).replaceFirst("^(.)(\\d:)", "$10$2") : "UTC");
      }
    }
    return Optional.empty();
  }

  private boolean marksEnds(StampParser stamps) throws IOException {
    if (shape.form() != Shape.Form.ROW_A_READING
        || columns.has(Role.BOUND)
        || columns.spans()
        || columns.header().isEmpty()) {
      return false;
    }
    TimeColumns.Side side = TimeColumns.sideOf(columns.phrases(Role.TIME));
    if (side != TimeColumns.Side.PLAIN) {
      // A date under "to" is the last day of its period.
      return side == TimeColumns.Side.END
          && sample.stream().anyMatch(line -> hasClock(stamps.parse(columns.stamp(line))));
    }
    // The head of a large file may not reach a midnight, whose spelling tells.
    Set<Boolean> midnights = new HashSet<>();
    boolean onGrid = true;
    for (List<String> line : sample) {
      onGrid &=
          noteMidnight(stamps, line, midnights) == StampParser.Kind.WALL_TIME
              && stamps.seconds() % GRID_SECONDS == 0;
    }
    if (onGrid && midnights.isEmpty() && sample.size() >= Head.LINES / 3) {
      Survey.read(
          file,
          shape,
          conf,
          line -> {
            noteMidnight(stamps, line, midnights);
            return midnights.isEmpty();
          });
    }
    return midnights.equals(Set.of(true));
  }

  private static boolean hasClock(StampParser.Kind kind) {
    return kind == StampParser.Kind.WALL_TIME || kind == StampParser.Kind.INSTANT;
  }

  private StampParser.Kind noteMidnight(
      StampParser stamps, List<String> line, Set<Boolean> closing) {
    StampParser.Kind kind = stamps.parse(columns.stamp(line));
    if (hasClock(kind)
        && (stamps.closesDay() || stamps.seconds() % Intervals.SECONDS_PER_DAY == 0)) {
      closing.add(stamps.closesDay());
    }
    return kind;
  }

  private Timing numbered(String format, Optional<ZoneId> zone) throws IOException {
    IntSummaryStatistics numbers = new IntSummaryStatistics();
    Set<String> days = new HashSet<>();
    Survey.read(
        file,
        shape,
        conf,
        line -> {
          String number = columns.text(Role.INTERVAL, line);
          if (number.length() <= 3 && StringUtils.isNumeric(number)) {
            numbers.accept(Integer.parseInt(number));
            days.add(columns.stamp(line));
          }
          return days.size() < 10;
        });
    Phrase name = columns.phrases(Role.INTERVAL).get(0);
    int first = numbers.getMin() == 0 ? 0 : 1;
    int count = numbers.getMax() + 1 - first;
    Optional<Integer> whole =
        USUAL_MINUTES.stream()
            .filter(minutes -> Math.abs(count * minutes - Intervals.MINUTES_PER_DAY) <= 60)
            .findFirst();
    Optional<Integer> minutes =
        settings
            .intervalMinutes()
            .or(
                () ->
                    name.has(Word.HALF_HOUR) && count <= 50 && !name.has(Word.HOUR)
                        ? Optional.of(30)
                        : Optional.empty())
            .or(() -> whole)
            .or(
                () ->
                    name.has(Word.HOUR) && count <= 25 && numbers.getMin() <= 1
                        ? Optional.of(60)
                        : Optional.empty());
    if (minutes.isEmpty()) {
      String column = BadInputException.quote(columns.text(Role.INTERVAL, columns.header()));
      doubts.add(
          "the column "
              + column
              + " may hold the time of day, but its numbers make up no day. If they count intervals"
              + " from 1 at midnight, give their length with input.time.interval-minutes. If they"
              + " are hours of the clock, set input.column.time to "
              + columns.setting(Role.TIME)
              + "+"
              + columns.setting(Role.INTERVAL)
              + ".",
          "input.time.interval-minutes=60");
    }
    return new Timing(format, zone, false, false, minutes.orElse(60), first);
  }
}
