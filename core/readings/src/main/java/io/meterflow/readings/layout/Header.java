package io.meterflow.readings.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Names;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line taken as the names of a file's columns. It gives each role its fields. */
final class Header {
  private static final Pattern POSITION = Pattern.compile("#([1-9]\\d{0,4})");

  private final String file;
  private final List<String> names;
  private final List<String> folded;
  private final InputSettings settings;
  private final Map<Role, List<Integer>> fields = new EnumMap<>(Role.class);

  Header(String file, List<String> names, InputSettings settings) {
    this.file = file;
    this.names = names;
    this.folded = names.stream().map(Names::fold).toList();
    this.settings = settings;
  }

  /** Whether a setting gives a role by positions alone. */
  static boolean isPositional(String column) {
    return Stream.of(column.split("\\+|\\.\\.", -1))
        .allMatch(part -> POSITION.matcher(part.strip()).matches());
  }

  /** How many roles this line names. A header names at least one. */
  int rolesNamed() {
    boolean day =
        (!hasValueSetting() || hasRangeSetting())
            && (IntervalLabels.hasClocks(names) || labelledIntervals().isPresent());
    // A day's intervals are its times and its values, and no title has them.
    return day
        ? Role.values().length
        : (int) Stream.of(Role.values()).filter(Role::isNeeded).filter(this::names).count();
  }

  private boolean hasRangeSetting() {
    return Stream.of(Role.REGISTER, Role.DIFFERENCE)
        .anyMatch(role -> isRange(settings.columns().getOrDefault(role, "")));
  }

  private boolean isRange(String column) {
    return column.contains(DayColumns.THROUGH)
        && names.stream().noneMatch(column::equalsIgnoreCase);
  }

  private boolean hasValueSetting() {
    return settings.columns().containsKey(Role.REGISTER)
        || settings.columns().containsKey(Role.DIFFERENCE);
  }

  private Optional<IntervalLabels.Found> labelledIntervals() {
    return IntervalLabels.find(names, where(this::isFree));
  }

  private boolean names(Role role) {
    String column = settings.columns().get(role);
    return folded.stream().anyMatch(name -> ColumnNames.isOf(role, name))
        || (column != null && !isPositional(column) && !lookUp(column).contains(-1));
  }

  /** Assigns the roles, with some lines from below to tell dates from times of day. */
  Columns columns(List<List<String>> sample) {
    fields.putAll(namedColumns());
    Optional<IntervalLabels.Found> day = hasValueSetting() ? namedIntervals() : labelledIntervals();
    if (!hasValueSetting() && day.isPresent()) {
      fields.put(Role.DIFFERENCE, day.get().fields());
    } else if (!hasValueSetting()) {
      if (IntervalLabels.hasClocks(names)) {
        throw refusal(
            "its times of day are not one column for each interval from midnight to midnight",
            "Name the first and last of a day's columns, as in input.column.difference=#3..#50");
      }
      search(Role.REGISTER, ColumnNames.REGISTERS);
      search(Role.DIFFERENCE, ColumnNames.DIFFERENCES);
    }
    if (!fields.containsKey(Role.REGISTER) && !fields.containsKey(Role.DIFFERENCE)) {
      throw refusal(
          "no column is known as a register or as consumption",
          "Name it with input.column.register if it counts up, or else with"
              + " input.column.difference, as #3..#50 if a row holds a day");
    }
    if (!fields.containsKey(Role.SERIAL)) {
      search(Role.SERIAL, ColumnNames.SERIALS);
    }
    if (!fields.containsKey(Role.TIME)) {
      TimeColumns times = new TimeColumns(this, names, sample);
      fields.put(Role.TIME, day.isPresent() ? times.ofDays() : times.ofReadings(settings.marks()));
    }
    if (day.isEmpty() && !fields.containsKey(Role.BOUND)) {
      fields.put(
          Role.BOUND,
          new TimeColumns(this, names, sample)
              .bound(requireNonNull(fields.get(Role.TIME)), fields.containsKey(Role.REGISTER)));
    }
    if (!fields.containsKey(Role.QUALITY)) {
      ColumnNames.QUALITIES.stream()
          .flatMap(choice -> free(choice).stream())
          .findFirst()
          .ifPresent(field -> fields.put(Role.QUALITY, List.of(field)));
    }
    int width = names.isEmpty() ? sample.get(0).size() : names.size();
    Columns columns = new Columns(fields, names, width, day.map(IntervalLabels.Found::intervals));
    if (day.isPresent() && !hasValueSetting() && DayColumns.looksLikeRegisters(columns, sample)) {
      throw refusal(
          "its values only ever rise, so they may be a register and not consumption",
          "Set input.column.register or input.column.difference to "
              + DayColumns.range(columns.values()));
    }
    return columns;
  }

  /** The intervals of a setting that gives a range of columns. */
  private Optional<IntervalLabels.Found> namedIntervals() {
    if (!hasRangeSetting()) {
      return Optional.empty();
    }
    if (fields.containsKey(Role.REGISTER) && fields.containsKey(Role.DIFFERENCE)) {
      throw refusal(
          "a day's columns hold registers or differences, not both",
          "Remove one of the two settings");
    }
    Role role = fields.containsKey(Role.REGISTER) ? Role.REGISTER : Role.DIFFERENCE;
    List<Integer> range = fields.getOrDefault(role, List.of());
    boolean clocks =
        !names.isEmpty() && IntervalLabels.hasClocks(range.stream().map(names::get).toList());
    IntervalLabels.Found day =
        IntervalLabels.find(names, names.isEmpty() ? List.of() : range)
            .or(() -> clocks ? Optional.empty() : IntervalLabels.counted(range))
            .orElseThrow(
                () ->
                    refusal(
                        range.size() + " columns do not divide a day from midnight to midnight",
                        "Correct " + role.setting()));
    fields.put(role, day.fields());
    return Optional.of(day);
  }

  /** The roles that settings give. */
  Map<Role, List<Integer>> namedColumns() {
    Map<Role, List<Integer>> named = new EnumMap<>(Role.class);
    settings.columns().forEach((role, column) -> named.put(role, named(role, column)));
    return named;
  }

  private List<Integer> named(Role role, String column) {
    List<Integer> found = lookUp(column);
    if (found.contains(-1) || (!names.isEmpty() && Collections.max(found) >= names.size())) {
      throw refusal(
          "no column, or more than one, is " + BadInputException.quote(column),
          "Correct " + role.setting());
    }
    if (found.size() > 1
        && !isRange(column)
        && (role == Role.REGISTER || role == Role.DIFFERENCE || role == Role.QUALITY)) {
      throw refusal("values cannot be joined", "Give one column in " + role.setting());
    }
    return found;
  }

  /** The fields that a setting means, with -1 for a name that does not fit exactly one. */
  private List<Integer> lookUp(String column) {
    if (isRange(column)) {
      int joint = column.indexOf(DayColumns.THROUGH);
      int first = field(column.substring(0, joint).strip());
      int last = field(column.substring(joint + DayColumns.THROUGH.length()).strip());
      return first < 0 || last <= first
          ? List.of(-1)
          : IntStream.rangeClosed(first, last).boxed().toList();
    }
    boolean whole = names.stream().anyMatch(column::equalsIgnoreCase);
    return (whole ? Stream.of(column) : Stream.of(column.split("\\+", -1)))
        .map(String::strip)
        .map(this::field)
        .toList();
  }

  private int field(String name) {
    Matcher position = POSITION.matcher(name);
    if (position.matches()) {
      return Integer.parseInt(position.group(1)) - 1;
    }
    List<Integer> exact = where(field -> names.get(field).equalsIgnoreCase(name));
    List<Integer> alike =
        exact.isEmpty() ? where(field -> folded.get(field).equals(Names.fold(name))) : exact;
    return alike.size() == 1 ? alike.get(0) : -1;
  }

  private void search(Role role, List<Set<String>> choices) {
    choices.stream()
        .map(this::free)
        .filter(found -> !found.isEmpty())
        .findFirst()
        .ifPresent(found -> fields.put(role, single(role, found)));
  }

  List<Integer> single(Role role, List<Integer> found) {
    if (found.size() != 1) {
      String choices =
          found.stream()
              .map(field -> BadInputException.quote(names.get(field)))
              .collect(joining(" or "));
      throw refusal(
          found.isEmpty()
              ? "no column is known as the " + role.label()
              : "the " + role.label() + " may be " + choices,
          "Name it with " + role.setting());
    }
    return found;
  }

  List<Integer> free(Set<String> wanted) {
    return where(field -> wanted.contains(folded.get(field)) && isFree(field));
  }

  boolean isFree(int field) {
    return fields.values().stream().noneMatch(taken -> taken.contains(field));
  }

  List<Integer> where(IntPredicate test) {
    return IntStream.range(0, names.size()).filter(test).boxed().toList();
  }

  BadInputException refusal(String cause, String remedy) {
    String columns =
        names.isEmpty()
            ? ""
            : " Its columns are "
                + Words.some(
                    names.stream().map(BadInputException::quote).toList(), names.size(), 15)
                + ".";
    return new BadInputException(
        "Cannot read " + file + ": " + cause + "." + columns + " " + remedy + ".");
  }
}
