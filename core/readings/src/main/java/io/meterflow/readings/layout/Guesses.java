package io.meterflow.readings.layout;

import io.meterflow.readings.value.Amounts;
import io.meterflow.readings.value.DecimalMark;
import io.meterflow.readings.value.StampParser;
import java.util.stream.Stream;

/** What a field's text could be, under any spelling. */
final class Guesses {
  private Guesses() {}

  static boolean isNumber(String text) {
    return !text.isEmpty()
        && Stream.of(DecimalMark.values())
            .anyMatch(mark -> Amounts.parse(text, mark) != Amounts.INVALID);
  }

  static boolean isTime(String text) {
    return kind(text) != StampParser.Kind.UNREADABLE;
  }

  static boolean isDateAlone(String text) {
    return kind(text) == StampParser.Kind.DATE;
  }

  private static StampParser.Kind kind(String text) {
    StampParser.Kind dayFirst = StampParser.of(StampParser.DAY_FIRST).parse(text);
    return dayFirst == StampParser.Kind.UNREADABLE
        ? StampParser.of(StampParser.MONTH_FIRST).parse(text)
        : dayFirst;
  }
}
