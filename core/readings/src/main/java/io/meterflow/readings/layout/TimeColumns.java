package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Names;
import io.meterflow.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns of a header that hold the time, with some lines from below it. */
final class TimeColumns {
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(?i)\\d{1,2}(:\\d\\d.*|[.h]\\d\\d(\\.\\d\\d ?[ap]m)?| ?[ap]m)");

  private final Header header;
  private final List<String> names;
  private final List<List<String>> sample;

  TimeColumns(Header header, List<String> names, List<List<String>> sample) {
    this.header = header;
    this.names = names;
    this.sample = sample;
  }

  /** The column of dates, by its name or else by what it holds. */
  List<Integer> ofDays() {
    List<Integer> named =
        Stream.of(ColumnNames.TIMES, ColumnNames.STARTS)
            .flatMap(wanted -> header.free(wanted).stream())
            .toList();
    List<Integer> dated =
        header.where(field -> header.isFree(field) && mostly(field, Guesses::isTime));
    List<Integer> both = named.stream().filter(dated::contains).toList();
    return header.single(Role.TIME, !both.isEmpty() ? both : named.isEmpty() ? dated : named);
  }

  List<Integer> ofReadings(InputSettings.Marks marks) {
    boolean ends = marks == InputSettings.Marks.END;
    List<Integer> found = new ArrayList<>(header.free(ColumnNames.TIMES));
    List<Integer> bounds = header.free(ends ? ColumnNames.ENDS : ColumnNames.STARTS);
    found.addAll(
        bounds.isEmpty() ? header.free(ends ? ColumnNames.STARTS : ColumnNames.ENDS) : bounds);
    List<Integer> clocks = found.stream().filter(this::holdsClocks).toList();
    List<Integer> dates =
        found.stream().filter(field -> mostly(field, Guesses::isDateAlone)).toList();
    List<Integer> stamps =
        found.stream().filter(field -> !clocks.contains(field) && !dates.contains(field)).toList();
    if (!stamps.isEmpty() || dates.isEmpty()) {
      return header.single(Role.TIME, stamps);
    }
    if (!clocks.isEmpty()) {
      return List.of(
          header.single(Role.TIME, dates).get(0), header.single(Role.TIME, clocks).get(0));
    }
    for (int field : header.where(header::isFree)) {
      if (Names.setOf("hour period interval").contains(Names.fold(names.get(field)))
          || mostly(field, text -> text.contains(":") && TIME_OF_DAY.matcher(text).matches())) {
        String date = names.get(dates.get(0));
        throw header.refusal(
            "the column " + BadInputException.quote(names.get(field)) + " may hold the time of day",
            "Set input.column.time to "
                + date
                + "+"
                + names.get(field)
                + ", or to "
                + date
                + " alone");
      }
    }
    return header.single(Role.TIME, dates);
  }

  /** The columns of the other end of the time that some columns mark; none if there is no such. */
  List<Integer> bound(List<Integer> time, boolean hasRegister) {
    List<String> marked =
        time.stream()
            .filter(field -> field < names.size())
            .map(field -> Names.fold(names.get(field)))
            .toList();
    boolean ends = marked.stream().anyMatch(ColumnNames.ENDS::contains);
    // Beside the date of a register, an end may be that of a contract.
    if (!ends && hasRegister && marked.stream().noneMatch(ColumnNames.STARTS::contains)) {
      return List.of();
    }
    List<Integer> found = header.free(ends ? ColumnNames.STARTS : ColumnNames.ENDS);
    List<Integer> clocks = found.stream().filter(this::holdsClocks).toList();
    List<Integer> days = found.stream().filter(field -> !clocks.contains(field)).toList();
    if (clocks.size() == 1 && days.isEmpty() && time.size() == 2) {
      return List.of(time.get(0), clocks.get(0));
    }
    return days.size() == 1 && clocks.size() <= 1
        ? Stream.concat(days.stream(), clocks.stream()).toList()
        : List.of();
  }

  private boolean holdsClocks(int field) {
    return mostly(field, text -> TIME_OF_DAY.matcher(text).matches());
  }

  private boolean mostly(int field, Predicate<String> test) {
    List<String> texts =
        sample.stream()
            .filter(line -> field < line.size() && !line.get(field).isEmpty())
            .limit(9)
            .map(line -> line.get(field))
            .toList();
    return 2 * texts.stream().filter(test).count() > texts.size();
  }
}
