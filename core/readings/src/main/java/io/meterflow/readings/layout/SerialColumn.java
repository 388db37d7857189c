package io.meterflow.readings.layout;

import io.meterflow.readings.Role;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.Word;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what tells a file's meters apart: a column of serials, a column for each, or nothing. */
final class SerialColumn {
  private static final int FEWEST_METER_COLUMNS = 3;
  private static final Pattern FRACTION = Pattern.compile("-?\\d+[.,]\\d+");
  private static final Pattern NUMBER_SIGN =
      Pattern.compile("|no|nr|num|number|nummer|numero|code|key|ref|reference");

  private SerialColumn() {}

  static void assign(Header header) {
    if (header.isSettled(Role.SERIAL) || header.has(Role.METERS)) {
      return;
    }
    header.free(column -> numbersRows(header, column)).forEach(header::ignore);
    header.offer(Role.METERS, meterColumns(header));
    for (Word kind : header.has(Role.METERS) ? List.<Word>of() : Word.SERIALS) {
      List<SampledColumn> found =
          header.free(
              column ->
                  column.phrase.first(Word.SERIALS).equals(Optional.of(kind))
                      && mayBeSerial(column));
      // A customer's name must not appear in results as a serial.
      if (kind == Word.ACCOUNT) {
        found =
            found.stream()
                .filter(
                    column ->
                        header.settings.serial().isEmpty()
                            && NUMBER_SIGN.matcher(column.phrase.rest()).matches())
                .toList();
      }
      if (!found.isEmpty()) {
        List<SampledColumn> plain =
            TimeColumns.prefer(
                found, column -> NUMBER_SIGN.matcher(column.phrase.rest()).matches());
        header.offer(
            Role.SERIAL,
            List.of(goTogether(header, plain) ? plain.get(0) : header.single(Role.SERIAL, plain)));
        return;
      }
    }
    // Every line will be rejected for its empty serial, which says more than a name from the file
    // would.
    header.offer(
        Role.SERIAL,
        header.free(
            column ->
                column.phrase.is(Word.SERIAL)
                    && column.holds(Content.EMPTY)
                    && header.settings.serial().isEmpty()));
  }

  private static boolean mayBeSerial(SampledColumn column) {
    return !column.namesValues()
        && !column.has(Word.TYPE, Word.OTHER, Word.OTHER_TIME, Word.STATUS, Word.REMARK, Word.UNIT)
        && !column.cells().isEmpty()
        && (column.holds(Content.NUMBER, Content.TEXT, Content.EMPTY)
            || !column.mostly(Guesses::isTime));
  }

  /** Meters 1, 2 and 3 would share their times. */
  private static boolean numbersRows(Header header, SampledColumn column) {
    if (!column.name.matches(
        "(?i)_?id|no\\.?|nr\\.?|#|row|line|record|.*(row|record|reading) ?_?(id|no|number)|")) {
      return false;
    }
    Columns columns = header.columns();
    int cells = column.cells().size();
    return (column.counts()
            || (cells > 2
                && Set.copyOf(column.cells()).size() == cells
                && column.holds(Content.TEXT, Content.NUMBER)))
        && 2 * header.sample.stream().map(columns::stamp).distinct().count() > cells
        && (column.counts() || isOneGrid(header));
  }

  /** Whether each serial of one column always has the same one beside it in the others. */
  private static boolean goTogether(Header header, List<SampledColumn> columns) {
    long together =
        header.sample.stream()
            .map(line -> columns.stream().map(column -> column.in(line)).toList())
            .distinct()
            .count();
    return columns.stream()
        .allMatch(column -> header.sample.stream().map(column::in).distinct().count() == together);
  }

  private static List<SampledColumn> meterColumns(Header header) {
    if (header.holdsDays() || header.hasValueSetting()) {
      return List.of();
    }
    List<SampledColumn> rest =
        header.free(column -> !column.name.isEmpty() && !column.has(Word.OTHER, Word.REMARK));
    List<SampledColumn> unknown =
        rest.stream()
            .filter(column -> column.holds(Content.NUMBER, Content.EMPTY))
            .filter(
                column ->
                    !column.phrase.words().stream()
                        .anyMatch(word -> !Word.SERIALS.contains(word) && word != Word.FILLER))
            .filter(
                column ->
                    column.phrase.words().isEmpty()
                        ? !column.phrase.isUnit()
                        : !NUMBER_SIGN.matcher(column.phrase.rest()).matches()
                            || column.has(Word.FILLER))
            .toList();
    // Beside three such columns, one named "High Street" or "Solar Farm" is a meter too.
    List<SampledColumn> all =
        rest.stream()
            .filter(
                column ->
                    unknown.contains(column)
                        || (!column.phrase.rest().isEmpty()
                            && column.holds(Content.NUMBER, Content.EMPTY)
                            && !column.has(
                                Word.TOTAL,
                                Word.REGISTER,
                                Word.READING,
                                Word.CONSUMPTION,
                                Word.DIFFERENCE)))
            .toList();
    boolean others =
        rest.stream()
            .anyMatch(
                column ->
                    !all.contains(column)
                        && !column.has(Word.TOTAL)
                        && (column.namesValues()
                            || column.phrase.first(Word.SERIALS).isPresent()
                            || column.holds(Content.TEXT)));
    // "Meter 1 (kWh)" and "Meter 2 (kWh)" say what they are, so two are enough.
    boolean named =
        unknown.size() == 2
            && unknown.stream()
                .allMatch(column -> column.has(Word.METER) && column.phrase.unit().isPresent());
    return (unknown.size() < FEWEST_METER_COLUMNS && !named)
            || others
            || ColumnSums.findTotal(all, header.sample).isPresent()
        ? List.of()
        : all;
  }

  /**
   * For a file with no serials: doubts a column of unknown name that may hold them. Returns those
   * that might, but have one text throughout the head.
   */
  static List<SampledColumn> checkOthers(Header header) {
    if (header.isSettled(Role.SERIAL)
        || header.has(Role.METERS)
        || header.settings.serial().isPresent()) {
      return List.of();
    }
    List<SampledColumn> unknown =
        header.free(
            column ->
                (Word.SERIALS.containsAll(column.phrase.words())
                        || (column.holds(Content.TEXT)
                            && !column.phrase.rest().isEmpty()
                            && !column.has(
                                Word.REMARK,
                                Word.STATUS,
                                Word.QUALITY,
                                Word.OTHER,
                                Word.TIME,
                                Word.DAY)))
                    && column.phrase.unit().isEmpty()
                    && column.holds(Content.NUMBER, Content.TEXT)
                    && 2
                            * column.cells().stream()
                                .filter(FRACTION.asMatchPredicate().negate())
                                .count()
                        > header.sample.size());
    if (!isOneGrid(header)) {
      unknown.stream()
          .filter(column -> !column.isConstant())
          .findFirst()
          .ifPresent(
              column ->
                  header.doubts.add(
                      "no column is known as the serial, but "
                          + column
                          + " may be it. Name the column with input.column.serial, or give a file"
                          + " of one meter its serial with input.serial.",
                      header.setting(Role.SERIAL, List.of(column))));
    }
    return unknown.stream().filter(SampledColumn::isConstant).toList();
  }

  /** Whether the lines follow each other at one step, as those of several meters would not. */
  private static boolean isOneGrid(Header header) {
    Columns columns = header.columns();
    for (String format : StampParser.ORDERS) {
      StampParser stamps = StampParser.of(header.settings.timeFormat().orElse(format));
      long[] times =
          header.sample.stream()
              .map(columns::stamp)
              .filter(text -> stamps.parse(text) != StampParser.Kind.UNREADABLE)
              .mapToLong(text -> stamps.seconds())
              .toArray();
      long even =
          IntStream.range(1, times.length)
              .filter(at -> times[at] - times[at - 1] == times[1] - times[0])
              .count();
      if (times.length > 12 && times[1] != times[0] && even >= times.length - 3) {
        return true;
      }
    }
    return false;
  }
}
