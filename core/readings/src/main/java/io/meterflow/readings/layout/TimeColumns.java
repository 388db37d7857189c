package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Vocabulary;
import io.meterflow.readings.vocabulary.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns that hold the time. Their content counts first, and then their names. */
final class TimeColumns {
  /** So many rows of a meter may share a time. */
  private static final int MOST_CHANNELS = 4;

  private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,3}");

  /** Which end of an interval a name speaks of. */
  enum Side {
    START,
    PLAIN,
    END;

    static Side of(Phrase name) {
      return name.has(Word.START) == name.has(Word.END)
          ? PLAIN
          : name.has(Word.START) ? START : END;
    }
  }

  private final Header header;
  private final List<SampledColumn> stamps;
  private final List<SampledColumn> dates;
  private final List<SampledColumn> clocks;

  private TimeColumns(Header header) {
    this.header = header;
    List<SampledColumn> all =
        header.free(column -> column.holds(Content.STAMP, Content.SPAN, Content.DATE));
    all = prefer(all, column -> !column.has(Word.UPDATED, Word.OTHER_TIME));
    all = prefer(all, SampledColumn::namesTime);
    if (all.isEmpty()) {
      // Rejected lines will show what is wrong with its spelling.
      all =
          header.free(column -> column.has(Word.TIME) && column.holds(Content.TEXT, Content.EMPTY));
    }
    if (all.isEmpty()) {
      all =
          header.free(
              column ->
                  column.phrase.words().isEmpty()
                      && !column.isConstant()
                      && column.mostly(Guesses::isTime));
    }
    dates = all.stream().filter(column -> column.holds(Content.DATE)).toList();
    stamps = all.stream().filter(column -> !column.holds(Content.DATE)).toList();
    clocks =
        header.free(
            column ->
                column.holds(Content.CLOCK, Content.CLOCK_SPAN)
                    && !column.has(Word.LENGTH, Word.ZONE, Word.UPDATED, Word.OTHER_TIME)
                    && (column.has(Word.TIME, Word.HOUR, Word.START, Word.END)
                        || !column.isConstant()));
  }

  static void assign(Header header) {
    TimeColumns times = new TimeColumns(header);
    if (!header.isSettled(Role.TIME)) {
      header.offer(Role.TIME, header.holdsDays() ? times.ofDays() : times.ofReadings());
    }
    if (!header.has(Role.TIME)) {
      boolean months =
          !header.free(column -> column.mostly(text -> Vocabulary.month(text) > 0)).isEmpty();
      header.doubts.add(
          (months ? "its months have no year, so " : "")
              + "no column is known as the time. Name it with input.column.time, and give its"
              + " spelling with input.time.format.",
          header.setting(Role.TIME, header.free(any -> true).stream().limit(1).toList()));
    } else if (!header.holdsDays()) {
      header.offer(Role.BOUND, times.bound());
    }
  }

  /** Those that pass a test, unless none does. */
  static List<SampledColumn> prefer(List<SampledColumn> columns, Predicate<SampledColumn> test) {
    List<SampledColumn> passing = columns.stream().filter(test).toList();
    return passing.isEmpty() ? columns : passing;
  }

  private static List<SampledColumn> on(Side side, List<SampledColumn> columns) {
    return columns.stream().filter(column -> Side.of(column.phrase) == side).toList();
  }

  /** Beside local times, those that leave no doubt of their zone. */
  private SampledColumn best(List<SampledColumn> found) {
    List<SampledColumn> varying = prefer(found, column -> !column.isConstant());
    List<SampledColumn> absolute =
        prefer(
            varying,
            column ->
                column.has(Word.UTC)
                    || column.mostly(text -> StampParser.guess(text) == StampParser.Kind.INSTANT));
    return header.single(
        Role.TIME,
        prefer(
            absolute, column -> !column.has(Word.MONTH) && !column.phrase.rest().contains("week")));
  }

  private List<SampledColumn> ofDays() {
    List<SampledColumn> all = Stream.concat(dates.stream(), stamps.stream()).toList();
    return all.isEmpty()
        ? inParts()
        : List.of(best(prefer(all, column -> Side.of(column.phrase) != Side.END)));
  }

  private List<SampledColumn> ofReadings() {
    boolean ends = header.settings.marks().equals(Optional.of(InputSettings.Marks.END));
    List<Side> sides =
        ends
            ? List.of(Side.END, Side.PLAIN, Side.START)
            : List.of(Side.START, Side.PLAIN, Side.END);
    List<List<List<SampledColumn>>> choices =
        Stream.concat(sides.stream().map(this::timed), sides.stream().map(this::dated))
            .filter(parts -> !parts.isEmpty())
            .toList();
    // A start that hardly changes is that of a contract, a bill or the file.
    long most = choices.stream().mapToLong(this::variety).max().orElse(0);
    for (List<List<SampledColumn>> choice : choices) {
      if (variety(choice) == most
          || (variety(choice) > 1 && MOST_CHANNELS * variety(choice) >= most)) {
        List<SampledColumn> time = choice.stream().map(this::best).toList();
        return time.size() == 1 && time.get(0).holds(Content.DATE) ? withNumber(time) : time;
      }
    }
    List<SampledColumn> parts = inParts();
    return parts.isEmpty() || clocks.isEmpty()
        ? withNumber(parts)
        : Stream.concat(parts.stream(), Stream.of(best(clocks))).toList();
  }

  /** How many different times the meters of the head would have in some columns. */
  private long variety(List<List<SampledColumn>> parts) {
    List<SampledColumn> key =
        new ArrayList<>(
            header.free(
                column ->
                    column.phrase.first(Word.SERIALS).isPresent()
                        && !column.namesValues()
                        && !column.counts()));
    parts.forEach(key::addAll);
    return header.sample.stream()
        .map(line -> key.stream().map(column -> column.in(line)).toList())
        .distinct()
        .count();
  }

  /** The candidates for each part of a time with a time of day; none if there is no such. */
  private List<List<SampledColumn>> timed(Side side) {
    List<SampledColumn> days = on(side, dates).isEmpty() ? on(Side.PLAIN, dates) : on(side, dates);
    if (!on(side, stamps).isEmpty()) {
      return List.of(on(side, stamps));
    }
    if (side == Side.PLAIN && days.isEmpty()) {
      days = on(Side.START, dates);
    }
    return days.isEmpty() || on(side, clocks).isEmpty()
        ? List.of()
        : List.of(days, on(side, clocks));
  }

  private List<List<SampledColumn>> dated(Side side) {
    if (on(side, dates).isEmpty()
        || !timed(side).isEmpty()
        || (side == Side.PLAIN && !clocks.isEmpty())) {
      return List.of();
    }
    return List.of(on(side, dates));
  }

  /** Finds the column that numbers the intervals of some dates. */
  private List<SampledColumn> withNumber(List<SampledColumn> date) {
    List<SampledColumn> numbers =
        header.free(
            column ->
                column.has(Word.HOUR, Word.INTERVAL, Word.HALF_HOUR, Word.TIME)
                    && !column.namesValues()
                    && !column.has(Word.LENGTH, Word.MINUTES, Word.SECONDS, Word.CHANNEL)
                    && column.mostly(SMALL_NUMBER.asMatchPredicate()));
    if (!date.isEmpty() && !numbers.isEmpty() && !header.isSettled(Role.INTERVAL)) {
      List<SampledColumn> hours = prefer(numbers, column -> column.has(Word.HOUR));
      header.offer(Role.INTERVAL, List.of(header.single(Role.INTERVAL, hours)));
    }
    return date;
  }

  /** A year, a month and perhaps a day, each in a column of its own. */
  private List<SampledColumn> inParts() {
    List<SampledColumn> parts = new ArrayList<>();
    for (Word part : List.of(Word.YEAR, Word.MONTH, Word.DAY)) {
      List<SampledColumn> found =
          header.free(column -> column.phrase.is(part) && !column.namesValues());
      if (found.size() != 1) {
        return part == Word.DAY ? parts : List.of();
      }
      parts.add(found.get(0));
    }
    return parts;
  }

  /** The columns of the other end of the time; none if there is no such. */
  private List<SampledColumn> bound() {
    List<SampledColumn> time = header.columnsOf(Role.TIME);
    Side side = sideOf(time.stream().map(column -> column.phrase).toList());
    // Beside the date of a register, an end may be that of a contract.
    boolean register =
        header.hasValueSetting()
            ? header.has(Role.REGISTER)
            : !header
                .free(
                    column ->
                        column.has(Word.REGISTER, Word.READING) && column.holds(Content.NUMBER))
                .isEmpty();
    // An end that has a start of its own is that of a bill or of the file.
    boolean paired =
        Stream.concat(stamps.stream(), dates.stream())
            .anyMatch(column -> Side.of(column.phrase) == Side.START);
    if (time.isEmpty()
        || header.has(Role.INTERVAL)
        || (side == Side.PLAIN && (register || paired))) {
      return List.of();
    }
    Side other = side == Side.END ? Side.START : Side.END;
    boolean utc = time.stream().anyMatch(column -> column.has(Word.UTC));
    Predicate<SampledColumn> fits =
        column -> !time.contains(column) && Side.of(column.phrase) == other;
    List<SampledColumn> ofDay =
        prefer(clocks.stream().filter(fits).toList(), column -> column.has(Word.UTC) == utc);
    List<SampledColumn> days =
        prefer(
            Stream.concat(stamps.stream(), dates.stream()).filter(fits).toList(),
            column -> column.has(Word.UTC) == utc);
    if (ofDay.size() == 1 && days.isEmpty() && time.size() == 2) {
      return List.of(time.get(0), ofDay.get(0));
    }
    if (days.size() != 1 || ofDay.size() > 1) {
      return List.of();
    }
    return days.get(0).holds(Content.DATE)
        ? Stream.concat(days.stream(), ofDay.stream()).toList()
        : days;
  }

  /** The time of day says more than the date beside it. */
  static Side sideOf(List<Phrase> names) {
    return names.stream()
        .map(Side::of)
        .filter(side -> side != Side.PLAIN)
        .reduce((date, clock) -> clock)
        .orElse(Side.PLAIN);
  }
}
