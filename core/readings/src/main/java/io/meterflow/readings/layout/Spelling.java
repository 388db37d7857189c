package io.meterflow.readings.layout;

import io.meterflow.readings.text.Rows;
import io.meterflow.readings.text.TextFile;
import io.meterflow.runtime.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.hadoop.conf.Configuration;

/**
 * A question of spelling with two answers, such as the order of day and month. Text that only one
 * answer can read settles it; text that the two read differently needs it settled.
 */
abstract class Spelling<T> {
  private static final int TAIL_BYTES = 1 << 16;

  /** The share of evidence against an answer that is put down to damaged lines. */
  private static final double DAMAGE = 0.1;

  private final T first;
  private final T second;
  private int forFirst;
  private int forSecond;
  private String open = "";

  Spelling(T first, T second) {
    this.first = first;
    this.second = second;
  }

  /** The texts of a line that bear on the question. */
  abstract List<String> texts(Columns columns, List<String> line);

  /** The text's value under an answer, if it has one. */
  abstract OptionalDouble read(String text, T answer);

  /** The answer that custom gives for a text that could be read both ways. */
  abstract Optional<T> customary(String text, Shape shape);

  /** The question and the setting that answers it. */
  abstract String question(String text);

  /**
   * Weighs a sample, and reads on in the file if it must. Empty if nothing in the sample depends on
   * the answer.
   */
  final Optional<T> settle(
      List<List<String>> sample, TextFile file, Shape shape, Configuration conf)
      throws IOException {
    sample.forEach(line -> weigh(shape.columns(), line));
    if (!hasEvidence()) {
      if (open.isEmpty()) {
        return Optional.empty();
      }
      Optional<T> custom = customary(open, shape);
      if (custom.isPresent()) {
        return custom;
      }
      // In a large file in time order, the end tells at once what the next million lines would not.
      if (file.isSplittable() && file.length() > TAIL_BYTES) {
        readOn(file, shape, conf, file.length() - TAIL_BYTES);
      }
      readOn(file, shape, conf, 0);
    }
    if (!hasEvidence()
        || (Math.min(forFirst, forSecond) > DAMAGE * (forFirst + forSecond) && !open.isEmpty())) {
      throw new BadInputException(
          "Cannot read " + file.name() + ": " + question(BadInputException.quote(open)));
    }
    boolean mixed = Math.min(forFirst, forSecond) > DAMAGE * (forFirst + forSecond);
    return mixed ? Optional.empty() : Optional.of(forFirst > forSecond ? first : second);
  }

  private void readOn(TextFile file, Shape shape, Configuration conf, long start)
      throws IOException {
    try (Rows rows = shape.open(file, conf, start, file.length())) {
      shape.skipPreamble(rows, start);
      // A few lines more, so that one damaged line does not decide.
      int grace = hasEvidence() ? 0 : 1000;
      while (grace > 0 && rows.next()) {
        weigh(shape.columns(), rows.row().fields());
        grace -= hasEvidence() ? 1 : 0;
      }
    }
  }

  private boolean hasEvidence() {
    return forFirst + forSecond > 0;
  }

  private void weigh(Columns columns, List<String> line) {
    for (String text : texts(columns, line)) {
      OptionalDouble asFirst = read(text, first);
      OptionalDouble asSecond = read(text, second);
      if (asFirst.isPresent() != asSecond.isPresent()) {
        forFirst += asFirst.isPresent() ? 1 : 0;
        forSecond += asSecond.isPresent() ? 1 : 0;
      } else if (open.isEmpty() && !asFirst.equals(asSecond)) {
        open = text;
      }
    }
  }
}
