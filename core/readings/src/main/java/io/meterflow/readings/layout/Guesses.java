package io.meterflow.readings.layout;

import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a field's text could be, under any spelling. */
final class Guesses {
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)[-\u2013]+|\\(\\D*3?\\)|\\[\\D*3?]|(in"
              + " )?([kmg]?(wh|varh|vah|j)|[dn]?m\\^?[3\u00B3]|[kdh]?l|lit(re|er)s?|gal(lons)?|c?cf|therms?)");

  private Guesses() {}

  static boolean isNumber(String text) {
    return number(text).isPresent();
  }

  static OptionalDouble number(String text) {
    return Stream.of(DecimalMark.values())
        .mapToLong(mark -> Amounts.parse(CellText.number(text), mark))
        .filter(amount -> amount != Amounts.INVALID && amount != Amounts.ABSENT)
        .mapToDouble(Amounts::toDouble)
        .findFirst();
  }

  static boolean isUnit(String text) {
    return UNIT.matcher(text).matches();
  }

  /** Whether a line starts with a word such as Total, and has no time. */
  static boolean isTotalsLine(List<String> fields) {
    return fields.stream()
            .filter(field -> !field.isEmpty())
            .limit(2)
            .anyMatch(field -> Phrase.of(field).has(Word.TOTAL, Word.AVERAGE))
        && fields.stream().noneMatch(Guesses::isSpelledTime);
  }

  static boolean isTime(String text) {
    return StampParser.guess(text) != StampParser.Kind.UNREADABLE;
  }

  /** A time that could not be a number as well. */
  static boolean isSpelledTime(String text) {
    return isTime(text) && !isNumber(text);
  }

  static boolean isDateAlone(String text) {
    return StampParser.guess(text) == StampParser.Kind.DATE;
  }
}
