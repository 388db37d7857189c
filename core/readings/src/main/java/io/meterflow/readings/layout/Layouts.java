package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Zones;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.Role;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * Works out a file's layout. What it cannot tell for certain it refuses, naming the settings that
 * would tell.
 */
public final class Layouts {
  /** A file whose lines, of which it has at least the fewest, are all rejected is not readings. */
  private static final int FEWEST_TRIED = 5;

  private static final int MOST_TRIED = 100_000;

  /**
   * A layout, with what else its file's head showed.
   *
   * @param notes what the user should know of how it is read
   */
  public record Detected(Layout layout, Set<Meaning> meanings, List<String> notes) {}

  private final Source file;
  private final Dataset dataset;
  private final InputSettings settings;
  private final Configuration conf;

  private Layouts(Source file, Dataset dataset, InputSettings settings, Configuration conf) {
    this.file = file;
    this.dataset = dataset;
    this.settings = settings;
    this.conf = conf;
  }

  /** Those of the tables of one file that are not empty, and not about something else. */
  public static List<Detected> detect(
      List<Source> tables, Dataset dataset, InputSettings settings, Configuration conf)
      throws IOException {
    List<Detected> layouts = new ArrayList<>();
    List<BadInputException> others = new ArrayList<>();
    for (Source table : tables) {
      try {
        detect(table, dataset, settings, conf).ifPresent(layouts::add);
      } catch (BadInputException refused) {
        if (!table.isOptional() || ShapeFinder.holdsDatedNumbers(table, conf)) {
          throw refused;
        }
        others.add(refused);
      }
    }
    if (layouts.isEmpty() && !others.isEmpty()) {
      throw others.get(0);
    }
    return layouts;
  }

  /** Empty for a table that has nothing but blank lines. */
  public static Optional<Detected> detect(
      Source file, Dataset dataset, InputSettings settings, Configuration conf) throws IOException {
    Optional<ShapeFinder.Found> found = ShapeFinder.find(file, dataset, settings, conf);
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(new Layouts(file, dataset, settings, conf).detect(found.get()));
  }

  private Detected detect(ShapeFinder.Found found) throws IOException {
    Shape shape = found.shape();
    Header header = found.header().orElse(null);
    ValueColumns values = header == null ? null : new ValueColumns(header, dataset);
    if (header != null && values != null) {
      shape = shape.with(header.columns().probing(Header.fieldsOf(values.candidates())));
    }
    Timing timing =
        shape.form() == Shape.Form.NEM12
            ? new Timing(StampParser.USUAL, Optional.empty(), false, false, 0, 0)
            : new TimingFinder(file, found, settings, conf).find(timeFormat(found));
    // NEM12 fixes its own spelling, unless a spreadsheet has saved it with another separator.
    Optional<DecimalMark> mark =
        shape.form() == Shape.Form.NEM12 && shape.separator() == ','
            ? Optional.empty()
            : settings.decimalMark();
    mark =
        mark.isPresent()
            ? mark
            : new DecimalSpelling(file, shape, conf).settle(found.sample(), found.doubts());
    String serial = shape.hasSerials() ? "" : settings.serial().orElse(file.stem());
    QualityLetters letters = QualityLetters.of(shape.columns(), found.sample(), settings);
    Layout.Guess guess = Layout.Guess.NONE;
    Map<Integer, String> constants = Map.of();
    if (header != null && values != null) {
      Timing anyZone =
          new Timing(
              timing.format(),
              timing.zone().or(() -> Optional.of(Zones.UTC)),
              timing.ends(),
              timing.midnightEndsDate(),
              timing.intervalMinutes(),
              timing.firstInterval());
      ValueKinds kinds =
          new ValueKinds(
              header,
              values.candidates(),
              new Layout(file, dataset, shape, serial, anyZone, mark, letters, guess, constants),
              conf);
      values.assign(kinds::countsUp);
      guess = kinds.guess();
      constants =
          SerialColumn.checkOthers(header).stream()
              .collect(Collectors.toMap(column -> column.field, column -> column.cells().get(0)));
      found.unit().ifPresent(header::assume);
      shape = shape.with(header.columns());
      noteOddities(header, shape.columns());
    }
    found.doubts().throwIfAny(shape.columns(), found.sample(), settings.showsText());
    Layout layout =
        new Layout(file, dataset, shape, serial, timing, mark, letters, guess, constants);
    return new Detected(layout, tryOut(layout), header == null ? List.of() : header.notes);
  }

  private String timeFormat(ShapeFinder.Found found) throws IOException {
    if (settings.timeFormat().isPresent()) {
      return settings.timeFormat().get();
    }
    if (found.header().isEmpty()) {
      return StampParser.DAY_FIRST;
    }
    List<SampledColumn> time = found.header().get().columnsOf(Role.TIME);
    return time.size() == 1 && time.get(0).holdsSpreadsheetDays()
        ? StampParser.SPREADSHEET_DAYS
        : new DateOrder(file, found.shape(), conf, settings.near(), dataset)
            .timeFormat(found.sample(), found.doubts());
  }

  private static void noteOddities(Header header, Columns columns) {
    if (header.holdsDays()
        && !header.hasValueSetting()
        && DayColumns.looksLikeRegisters(columns, header.sample)) {
      String range = DayColumns.range(columns.values());
      header.doubts.add(
          "its values only ever rise, so they may be a register and not consumption. Set"
              + " input.column.register or input.column.difference to "
              + range
              + ".",
          Role.REGISTER.setting() + "=" + range);
    }
    if (header.has(Role.METERS) && !header.settings.columns().containsKey(Role.METERS)) {
      List<String> meters =
          header.columnsOf(Role.METERS).stream().map(SampledColumn::toString).toList();
      header.notes.add(
          "each column is read as a meter: "
              + Words.some(meters, meters.size(), 10)
              + ". input.column.meters says so outright");
    }
  }

  /**
   * Reads the head, and on to the first good line, so that a wrong file or setting is refused
   * before a job starts. Returns what the values there mean.
   */
  private Set<Meaning> tryOut(Layout layout) throws IOException {
    Set<Meaning> meanings = new LinkedHashSet<>();
    try (Readings readings = Readings.open(layout, settings, conf, 0, file.length())) {
      String first = "";
      int rejected = 0;
      boolean good = false;
      while (rejected < MOST_TRIED
          && (!good || readings.linesRead() < Head.LINES)
          && readings.next()) {
        Outcome outcome = readings.outcome();
        good |= outcome == Outcome.READING || outcome == Outcome.PASSED_OVER;
        if (outcome == Outcome.READING) {
          meanings.add(readings.meaning());
        } else if (outcome.isRejection() && rejected++ == 0) {
          first =
              "line "
                  + readings.line()
                  + ": "
                  + outcome.reason()
                  + " in "
                  + BadInputException.quote(readings.text())
                  + ". "
                  + outcome.remedy();
        }
      }
      if (!good && rejected >= FEWEST_TRIED && settings.maxRejectedShare() < 1) {
        throw new BadInputException(
            "Cannot read "
                + file.name()
                + ": none of its first "
                + Words.number(rejected)
                + (layout.shape().form() == Shape.Form.ROW_A_READING ? " lines" : " entries")
                + " is a reading. See "
                + first);
      }
    }
    return meanings;
  }
}
