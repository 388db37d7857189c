package io.meterflow.readings.layout;

import io.meterflow.meters.Dataset;
import io.meterflow.meters.Quality;
import io.meterflow.readings.Role;
import io.meterflow.readings.text.Row;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import io.meterflow.runtime.BadInputException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a line's sender says of its value. A word that is not known means an actual value. */
final class QualityColumn {
  /** NEM12's flag, perhaps with the number of a method. */
  private static final Pattern LETTER = Pattern.compile("(?i)[aefns](\\d\\d)?");

  private final int field;
  private final boolean forecasts;

  /** Whether it asks if a value is estimated. */
  private final boolean asks;

  private final Layout layout;

  private char[] lastText = {};
  private @Nullable Quality last = Quality.ACTUAL;

  QualityColumn(Layout layout) {
    Columns columns = layout.shape().columns();
    forecasts = layout.dataset() == Dataset.FORECASTS;
    field = columns.first(Role.QUALITY);
    asks = columns.phrase(field).has(Word.ESTIMATED);
    this.layout = layout;
  }

  /** Null if the line is marked as having no valid value. */
  @Nullable Quality of(Row row) {
    if (field < 0 || field >= row.size()) {
      return Quality.ACTUAL;
    }
    row.spell(field);
    if (!Arrays.equals(
        lastText, 0, lastText.length, row.chars(), row.start(field), row.end(field))) {
      lastText = row.field(field).toCharArray();
      last = ofText(row.field(field));
    }
    return last;
  }

  private @Nullable Quality ofText(String text) {
    QualityLetters letters = layout.letters();
    if (letters != QualityLetters.ANSWERS && LETTER.matcher(text).matches()) {
      char letter = Character.toUpperCase(text.charAt(0));
      if (letters.leavesOpen(letter)) {
        throw unclear(text);
      }
      return letter == 'N' && letters == QualityLetters.STATUS_WITH_NORMAL
          ? Quality.ACTUAL
          : ofLetter(letter);
    }
    Phrase said = Phrase.of(text);
    if (said.has(Word.FORECAST) && !forecasts) {
      return null;
    }
    if (said.has(Word.ESTIMATED) || (asks && (said.is(Word.YES) || text.equalsIgnoreCase("E")))) {
      return Quality.ESTIMATED;
    }
    return said.has(Word.SUBSTITUTED)
        ? Quality.SUBSTITUTED
        : said.has(Word.INVALID) ? null : Quality.ACTUAL;
  }

  private BadInputException unclear(String text) {
    Columns columns = layout.shape().columns();
    return new BadInputException(
        "The column "
            + BadInputException.quote(columns.header().get(field))
            + " of "
            + layout.file().name()
            + " has "
            + BadInputException.quote(text)
            + ", and its letters can be read in several ways. If every value is good, set"
            + " input.column.quality=none. If A is actual, E estimated, S and F substituted, and N"
            + " no data, set:\n  input.column.quality="
            + columns.setting(Role.QUALITY));
  }

  /** Null for NEM12's null data. */
  static @Nullable Quality ofLetter(char flag) {
    return switch (Character.toUpperCase(flag)) {
      case 'N' -> null;
      case 'E' -> Quality.ESTIMATED;
      case 'S', 'F' -> Quality.SUBSTITUTED;
      default -> Quality.ACTUAL;
    };
  }
}
