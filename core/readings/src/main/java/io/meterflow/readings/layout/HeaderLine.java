package io.meterflow.readings.layout;

import io.meterflow.readings.InputSettings;
import io.meterflow.readings.formats.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A line that may be a file's header, and how many roles it names. */
record HeaderLine(Head head, int index, int roles, boolean overData) {
  /**
   * A serial, a time and a value. No other separator need be tried after a line that names them.
   */
  private static final int ROLES_OF_A_READING = 3;

  /** A line that stands straight over the data is a header by more than two roles in a title. */
  private static final int OVER_DATA = 5;

  /** Lines with data in them are no headers, and end the titles. A label and a date are a title. */
  static Optional<HeaderLine> likeliest(List<Head> heads, Source file, InputSettings settings) {
    HeaderLine best = new HeaderLine(heads.get(0), -1, 0, false);
    for (Head head : heads) {
      if (best.roles >= ROLES_OF_A_READING && best.overData) {
        break;
      }
      int dataLines = 0;
      HeaderLine fullest = best;
      for (int index = 0;
          index < Math.min(Head.TITLE_LINES + 1, head.lines().size())
              && (best.roles < 2 || dataLines < 3);
          index++) {
        Head.Line line = head.lines().get(index);
        if (line.filledFields() < 2) {
          continue;
        }
        if (line.isDated()) {
          dataLines += best.overData || (best.width() > 2 && line.filledFields() > 2) ? 1 : 0;
          continue;
        }
        if (best.index >= 0 && best.isFollowedBy(line)) {
          break;
        }
        // The titles of a second table may have displaced the header of a short first one.
        if (fullest.roles > best.roles && fullest.isFollowedBy(line)) {
          best = fullest;
          break;
        }
        int roles =
            new Header(file.name(), line.fields(), line.fields(), List.of(), settings).rolesNamed();
        HeaderLine next = new HeaderLine(head, index, roles, standsOverData(head.lines(), index));
        best = next.score() > best.score() ? next : best;
        fullest = best.roles > fullest.roles ? best : fullest;
      }
    }
    return best.index < 0 ? Optional.empty() : Optional.of(best);
  }

  /**
   * Whether it names the columns of the dated lines that follow it. That of the time may have no
   * name.
   */
  private static boolean standsOverData(List<Head.Line> lines, int index) {
    int from = index + (new Captions(lines, index).hasUnitsLine() ? 2 : 1);
    List<Head.Line> below = lines.subList(from, Math.min(lines.size(), from + 3));
    Head.Line header = lines.get(index);
    return !below.isEmpty()
        && below.stream().allMatch(Head.Line::isDated)
        && header.filledFields() + (header.fields().get(0).isEmpty() ? 1 : 0)
            >= below.get(0).filledFields();
  }

  /** Whether it is taken as the header even if the file fits a layout that has none. */
  boolean isConvincing() {
    return roles >= ROLES_OF_A_READING || (overData && roles > 0);
  }

  private long width() {
    return index < 0 ? 0 : head.lines().get(index).filledFields();
  }

  /**
   * Whether a later line repeats it, or heads more readings of its kind. Either way its own lines
   * are no titles, however few.
   */
  private boolean isFollowedBy(Head.Line later) {
    List<String> names = head.lines().get(index).fields();
    return later.fields().equals(names)
        || (roles > 0
            && later.filledFields() == width()
            && head.lines().stream()
                .skip(index + 1L)
                .limit(2)
                .filter(line -> line.number() < later.number())
                .anyMatch(line -> hasTimeUnder(line.fields(), names, later.fields())));
  }

  /** Whether a line has a time under a name that both headers have. */
  private static boolean hasTimeUnder(List<String> line, List<String> names, List<String> later) {
    return IntStream.range(0, Math.min(line.size(), names.size()))
        .anyMatch(
            field ->
                Guesses.isSpelledTime(line.get(field))
                    && !names.get(field).isEmpty()
                    && later.stream().anyMatch(names.get(field)::equalsIgnoreCase));
  }

  private int score() {
    return 2 * roles + (overData ? OVER_DATA : 0);
  }
}
