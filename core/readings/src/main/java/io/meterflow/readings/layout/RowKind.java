package io.meterflow.readings.layout;

import io.meterflow.meters.Channel;
import io.meterflow.readings.text.Names;
import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.readings.vocabulary.Word;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the cells of a row's channel, unit and multiplier columns say of its values. */
final class RowKind {
  /** NEM12's: energy in, energy out, and reactive energy. */
  private static final Pattern SUFFIX = Pattern.compile("(?i)(?:.*#)?([EBQK])\\d");

  /** Active and reactive import and export. In Spain, AE is import beside AS, so AS is refused. */
  static final Map<String, String> BRITISH =
      Map.of("AI", "import", "AE", "export", "RI", "reactive", "RE", "reactive");

  private static final Set<String> INWARDS = Set.of("", "+", "1", "d");
  private static final Set<String> OUTWARDS = Set.of("-", "19", "r");

  Outcome outcome = Outcome.READING;
  Optional<Word> direction = Optional.empty();
  Optional<Word> supply = Optional.empty();
  Optional<StatedUnit> unit = Optional.empty();

  /** Whether its value is a register, if it says. */
  Optional<Boolean> register = Optional.empty();

  String label = "";

  /** The name of its channel, if that means nothing and could be import as well as export. */
  String meaningless = "";

  double multiplier = 1;

  /** A column that is a part of the serial has named the channel already. */
  void addChannel(String text, Phrase column, boolean inSerial) {
    // Tariff L is not in litres, and channel A is not in amperes.
    boolean letter =
        column.has(Word.PART)
            ? text.matches("\\p{L}")
            : column.has(Word.CHANNEL) && text.equals("A");
    Phrase cell = letter ? Phrase.NONE : Phrase.of(BRITISH.getOrDefault(text, text));
    Matcher code = SUFFIX.matcher(text);
    boolean named = column.has(Word.CHANNEL) || !column.has(Word.TYPE, Word.STATUS, Word.DIRECTION);
    char suffix =
        column.has(Word.CHANNEL) && code.matches()
            ? Character.toUpperCase(code.group(1).charAt(0))
            : ' ';
    Optional<Word> said =
        suffix == 'B' || text.equalsIgnoreCase("out")
            ? Optional.of(Word.EXPORT)
            : text.equalsIgnoreCase("in") ? Optional.of(Word.IMPORT) : directionOf(cell);
    if (said.isEmpty() && column.has(Word.DIRECTION)) {
      String sign = text.toLowerCase(Locale.ROOT);
      said = OUTWARDS.contains(sign) ? Optional.of(Word.EXPORT) : said;
      outcome =
          said.isPresent() || INWARDS.contains(sign) || cell.has(Word.CONSUMPTION)
              ? outcome
              : Outcome.UNKNOWN_DIRECTION;
    }
    outcome = text.equals("AS") ? Outcome.UNKNOWN_DIRECTION : outcome;
    direction = direction.isPresent() ? direction : said;
    supply = supply.or(() -> cell.first(Word.SUPPLIES));
    unit = unit.or(cell::unit);
    if (suffix == 'Q' || suffix == 'K' || cell.has(Word.OTHER)) {
      outcome = Outcome.PASSED_OVER;
    }
    boolean coded = text.chars().anyMatch(Character::isDigit);
    if (cell.has(Word.REGISTER) || (coded && cell.has(Word.CONSUMPTION))) {
      register = Optional.of(cell.has(Word.REGISTER));
    }
    if (named
        && !code.matches()
        && !column.has(Word.PART, Word.DIRECTION)
        && cell.unit().isEmpty()
        && cell.first(Word.SUPPLIES).isEmpty()
        && !cell.has(Word.CONSUMPTION, Word.TOTAL)
        && cell.tariff().isEmpty()) {
      meaningless += Names.fold(text);
    }
    if (!inSerial) {
      boolean onlyDirection =
          (said.isPresent() || cell.has(Word.CONSUMPTION))
              && cell.rest().chars().noneMatch(Character::isDigit);
      label +=
          !cell.tariff().isEmpty()
              ? cell.tariff()
              : cell.has(Word.TOTAL)
                  ? Channel.TOTAL
                  : named
                          && !onlyDirection
                          && !(coded && cell.has(Word.IMPORT, Word.EXPORT) && text.contains("."))
                          && cell.first(Word.SUPPLIES).isEmpty()
                          && !cell.isUnit()
                      ? Names.fold(text)
                      : "";
    }
  }

  private static Optional<Word> directionOf(Phrase cell) {
    return cell.has(Word.EXPORT, Word.GENERATION)
        ? Optional.of(Word.EXPORT)
        : cell.first(List.of(Word.IMPORT, Word.NET));
  }

  void addUnit(String text) {
    Phrase cell = Phrase.of(text);
    if (cell.has(Word.OTHER) || text.equals("A")) {
      outcome = Outcome.PASSED_OVER;
    } else if (cell.unit().isPresent()) {
      unit = cell.unit();
    } else if (!text.isEmpty()
        && !cell.is(Word.NO_UNIT)
        && !CellText.isBlank(text)
        && outcome == Outcome.READING) {
      outcome = Outcome.UNKNOWN_UNIT;
    }
  }

  void addMultiplier(long amount) {
    if (amount != Amounts.ABSENT) {
      multiplier = amount == Amounts.INVALID ? 0 : Amounts.toDouble(amount);
      outcome =
          multiplier > 0 || outcome != Outcome.READING ? outcome : Outcome.UNREADABLE_MULTIPLIER;
    }
  }
}
