package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.Role;
import io.meterflow.readings.vocabulary.Phrase;
import io.meterflow.readings.vocabulary.Word;
import java.util.List;

/** How the single letters in a file's quality column are read. */
public enum QualityLetters {
  /** As NEM12's flags. */
  NEM12,
  /** The column asks whether a value is estimated, so N is no. */
  ANSWERS,
  /**
   * A is actual and E an estimate. N, S and F could be normal, suspect and failed, and are refused.
   */
  STATUS,
  /** The same, but N is normal, since the first lines have N and no A. An A is refused. */
  STATUS_WITH_NORMAL;

  static QualityLetters of(Columns columns, List<List<String>> sample, InputSettings settings) {
    Phrase name = columns.phrase(columns.first(Role.QUALITY));
    if (name.has(Word.QUALITY)) {
      return NEM12;
    } else if (name.has(Word.ESTIMATED)) {
      return ANSWERS;
    } else if (!name.has(Word.STATUS) || settings.columns().containsKey(Role.QUALITY)) {
      return NEM12;
    }
    List<String> cells = sample.stream().map(line -> columns.text(Role.QUALITY, line)).toList();
    return cells.stream().anyMatch("N"::equalsIgnoreCase)
            && cells.stream().noneMatch("A"::equalsIgnoreCase)
        ? STATUS_WITH_NORMAL
        : STATUS;
  }

  /** Whether one of NEM12's letters, in upper case, could mean something else here. */
  boolean leavesOpen(char letter) {
    return switch (this) {
      case NEM12, ANSWERS -> false;
      case STATUS -> "NSF".indexOf(letter) >= 0;
      case STATUS_WITH_NORMAL -> "ASF".indexOf(letter) >= 0;
    };
  }
}
