package io.meterflow.readings.layout;

import io.meterflow.meters.Channel;
import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Meaning;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.readings.vocabulary.Word;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins what a row's cells and a column's name say of a value. */
final class Meanings {
  private static final int MOST_KEPT = 10_000;

  /**
   * How the values of one column in one kind of row are read.
   *
   * @param register that of a register, which is multiplied
   * @param exported where a negative amount goes, if the values are net
   * @param asRegister whether a value is a register, where the row says so and the column does not
   */
  record Use(
      Outcome outcome,
      Meaning consumption,
      Meaning register,
      @Nullable Meaning exported,
      @Nullable Boolean asRegister) {}

  /** A kind of row, with the uses that have been worked out for it. */
  private final class Kind {
    final RowKind said;
    final @Nullable Use[] uses = new Use[values.size()];
    final Map<List<Object>, Use> byUnit = new HashMap<>(0);

    Kind(RowKind said) {
      this.said = said;
    }
  }

  private final Columns columns;
  private final List<ValueColumn> values;
  private final InputSettings settings;
  private final boolean ends;
  private final int[] fields;
  private final Map<String, Kind> kinds = new HashMap<>();
  private final StringBuilder key = new StringBuilder();
  private Kind kind;

  Meanings(Layout layout, List<ValueColumn> values, InputSettings settings) {
    columns = layout.shape().columns();
    this.values = values;
    this.settings = settings;
    ends = layout.timing().ends();
    fields =
        Stream.of(Role.CHANNEL, Role.UNIT, Role.MULTIPLIER)
            .flatMap(role -> columns.of(role).stream())
            .mapToInt(field -> field)
            .toArray();
    kind = new Kind(new RowKind());
  }

  /** Moves on to a row. Returns why none of its values is a reading, or else that they may be. */
  Outcome enter(Row row, AmountCells amounts) throws IOException {
    if (fields.length > 0) {
      key.setLength(0);
      for (int field : fields) {
        if (field < row.size()) {
          row.spell(field);
          key.append(row.chars(), row.start(field), row.end(field) - row.start(field));
        }
        key.append('\n');
      }
      if (kinds.size() > MOST_KEPT) {
        kinds.clear();
      }
      Kind known = kinds.get(key.toString());
      if (known == null) {
        known = new Kind(read(row, amounts));
        kinds.put(key.toString(), known);
      }
      kind = known;
    }
    return kind.said.outcome;
  }

  private RowKind read(Row row, AmountCells amounts) throws IOException {
    RowKind said = new RowKind();
    IntFunction<String> text = field -> field < 0 || field >= row.size() ? "" : row.field(field);
    for (int field : columns.of(Role.CHANNEL)) {
      said.addChannel(
          text.apply(field), columns.phrase(field), columns.of(Role.SERIAL).contains(field));
    }
    said.addUnit(text.apply(columns.first(Role.UNIT)));
    if (!text.apply(columns.first(Role.MULTIPLIER)).isEmpty()) {
      said.addMultiplier(amounts.read(row, columns.first(Role.MULTIPLIER)));
    }
    return said;
  }

  /** For a column of the current row, whose cell may have had a unit of its own. */
  Use of(int column, @Nullable StatedUnit ofCell) {
    if (ofCell != null) {
      return kind.byUnit.computeIfAbsent(
          List.of(column, ofCell), any -> use(values.get(column), Optional.of(ofCell)));
    }
    Use known = kind.uses[column];
    if (known == null) {
      known = use(values.get(column), Optional.empty());
      kind.uses[column] = known;
    }
    return known;
  }

  private Use use(ValueColumn column, Optional<StatedUnit> ofCell) {
    RowKind said = kind.said;
    Optional<StatedUnit> unit =
        ofCell
            .or(
                () ->
                    values.size() > 1
                        ? column.name().unit().or(() -> said.unit)
                        : said.unit.or(column.name()::unit))
            .or(settings::assumedUnit);
    Optional<Word> supply = column.name().first(Word.SUPPLIES).or(() -> said.supply);
    Word direction =
        column.direction() == Word.IMPORT && (values.size() == 1 || !column.name().has(Word.IMPORT))
            ? said.direction.orElse(Word.IMPORT)
            : column.direction();
    String label = column.label() + said.label;
    String meaningless = direction == Word.IMPORT ? meaninglessName(column) : "";
    if (!meaningless.isEmpty()
        && settings.exportChannels().orElse(List.of()).contains(meaningless)) {
      direction = Word.EXPORT;
    }
    boolean undirected = !meaningless.isEmpty() && settings.exportChannels().isEmpty();
    Channel channel =
        new Channel(
            direction == Word.EXPORT ? Channel.Direction.EXPORT : Channel.Direction.IMPORT, label);
    Meaning consumption = new Meaning(channel, unit, 1, supply, ends, undirected);
    boolean vague =
        (column.register() < 0 || column.difference() < 0)
            && !column.name().has(Word.REGISTER, Word.CONSUMPTION, Word.DIFFERENCE)
            && !columns.header().isEmpty();
    return new Use(
        settings.wants(unit, supply) ? Outcome.READING : Outcome.PASSED_OVER,
        consumption,
        said.multiplier == 1
            ? consumption
            : new Meaning(channel, unit, said.multiplier, supply, ends, undirected),
        direction == Word.NET
            ? new Meaning(
                new Channel(Channel.Direction.EXPORT, label), unit, 1, supply, ends, undirected)
            : null,
        unit.map(StatedUnit::isRate).orElse(false)
            ? Boolean.FALSE
            : vague ? said.register.orElse(null) : null);
  }

  /**
   * The name of a value's channel, as in a cell 2 or a column "Channel 2". Empty if it has a
   * meaning.
   */
  private String meaninglessName(ValueColumn column) {
    if (kind.said.direction.isPresent() || column.name().has(Word.IMPORT)) {
      return "";
    }
    // Columns that the user names as registers or differences are import.
    boolean numbered =
        column.name().has(Word.CHANNEL)
            && !column.name().has(Word.PART, Word.CONSUMPTION)
            && column.name().tariff().isEmpty()
            && !settings.columns().containsKey(Role.REGISTER)
            && !settings.columns().containsKey(Role.DIFFERENCE);
    return (numbered ? column.label() : "") + kind.said.meaningless;
  }
}
