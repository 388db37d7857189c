package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.formats.Source;
import io.meterflow.readings.value.StampParser;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the columns of a file with no header: those that the settings number, or DAIAD's. */
final class Headerless {
  private static final Pattern DAIAD_TIME =
      Pattern.compile("\\d\\d?/\\d\\d?/\\d{4} \\d\\d?:\\d\\d(:\\d\\d)?");

  private final Source file;
  private final Dataset dataset;
  private final InputSettings settings;

  Headerless(Source file, Dataset dataset, InputSettings settings) {
    this.file = file;
    this.dataset = dataset;
    this.settings = settings;
  }

  Optional<ShapeFinder.Found> find(Head head) {
    boolean positional =
        settings.columns().containsKey(Role.TIME)
            && settings.columns().values().stream().allMatch(NamedColumns::isPositional);
    for (int index = 0; index < Math.min(Head.TITLE_LINES + 1, head.lines().size()); index++) {
      Head.Line line = head.lines().get(index);
      List<List<String>> sample = head.fieldsFrom(index);
      Header header = new Header(file.name(), List.of(), List.of(), sample, settings);
      Optional<Columns> columns = positional ? byPosition(line, header) : daiad(line);
      if (columns.isPresent()) {
        List<Head.Line> above = head.lines().subList(0, index);
        // An unknown header may say that the columns are not DAIAD's.
        if (!positional
            && above.stream()
                .anyMatch(
                    title -> title.filledFields() >= columns.get().width() && !title.holdsData())) {
          return Optional.empty();
        }
        // A damaged first reading is rejected like any other, not passed over as a title.
        Head.Line start =
            above.stream()
                .filter(
                    title -> title.fields().size() == columns.get().width() && title.holdsData())
                .findFirst()
                .orElse(line);
        return Optional.of(
            new ShapeFinder.Found(
                new Shape(head.separator(), start.number() - 1, start.bytesBefore(), columns.get()),
                sample,
                Optional.of(header).filter(any -> positional),
                Optional.empty(),
                header.doubts));
      }
    }
    return Optional.empty();
  }

  private Optional<Columns> byPosition(Head.Line line, Header header) {
    header.assign();
    Columns columns = header.columns();
    String time = columns.text(Role.TIME, line.fields());
    boolean reading =
        settings
            .timeFormat()
            .map(format -> StampParser.of(format).parse(time) != StampParser.Kind.UNREADABLE)
            .orElseGet(() -> Guesses.isTime(time));
    return reading && line.fields().size() > columns.lastNeeded()
        ? Optional.of(columns)
        : Optional.empty();
  }

  private Optional<Columns> daiad(Head.Line line) {
    int width = line.fields().size();
    while (width > 0 && width % 3 != 0 && line.fields().get(width - 1).isEmpty()) {
      width--;
    }
    int serial = width == 6 ? 2 : 0;
    if ((width != 3 && width != 6)
        || !DAIAD_TIME.matcher(line.fields().get(serial + 1)).matches()) {
      return Optional.empty();
    }
    Map<Role, List<Integer>> fields =
        new EnumMap<>(Map.of(Role.SERIAL, List.of(serial), Role.TIME, List.of(serial + 1)));
    if (width == 6) {
      fields.putAll(Map.of(Role.REGISTER, List.of(4), Role.DIFFERENCE, List.of(5)));
    } else {
      fields.put(dataset == Dataset.FORECASTS ? Role.DIFFERENCE : Role.REGISTER, List.of(2));
    }
    Map<Role, List<Integer>> named =
        new NamedColumns(List.of(), settings, new Doubts(file.name())).all();
    if (named.containsKey(Role.REGISTER) || named.containsKey(Role.DIFFERENCE)) {
      fields.keySet().removeAll(Set.of(Role.REGISTER, Role.DIFFERENCE));
    }
    fields.putAll(named);
    return Optional.of(new Columns(fields, width));
  }
}
