package io.meterflow.readings.mapreduce;

import io.meterflow.meters.Series;
import io.meterflow.meters.UnitMatch;
import io.meterflow.readings.Count;
import io.meterflow.readings.Role;
import io.meterflow.readings.Tally;
import io.meterflow.readings.layout.Columns;
import io.meterflow.readings.layout.Layout;
import io.meterflow.runtime.BadInputException;
import java.util.List;

/** Checks against all of the input what was guessed from the heads of its files. */
final class Guesswork {
  /** Consumption goes down about as often as up, and a register hardly ever. */
  private static final double MOST_FALLS_OF_A_REGISTER = 0.3;

  private static final int FEWEST_STEPS = 20;

  private Guesswork() {}

  static void count(Layout.Guess guess, Series series, Tally tally) {
    if (guess == Layout.Guess.NONE) {
      return;
    }
    int rises = 0;
    int falls = 0;
    boolean registers = guess == Layout.Guess.REGISTER;
    for (int at = 1; at < series.size(); at++) {
      double step =
          registers
              ? series.register(at) - series.register(at - 1)
              : series.difference(at) - series.difference(at - 1);
      rises += step > 0 ? 1 : 0;
      falls += step < 0 ? 1 : 0;
    }
    if (registers) {
      tally.add(Count.DOUBTFUL_STEPS, rises + falls);
      tally.add(Count.DOUBTFUL_FALLS, falls);
    } else if (rises + falls >= FEWEST_STEPS / 2) {
      double first = series.difference(0);
      boolean creeps =
          falls <= rises / FEWEST_STEPS
              && series.difference(series.size() - 1) - first <= 0.01 * rises * first;
      tally.add(Count.JUDGED_METERS, 1);
      tally.add(Count.CREEPING_METERS, creeps ? 1 : 0);
    }
  }

  static void countUnits(Series series, Tally tally) {
    UnitMatch match = UnitMatch.of(series);
    tally.add(Count.UNITS_ALIKE, match == UnitMatch.ALIKE ? 1 : 0);
    tally.add(Count.UNITS_FAR_APART, match == UnitMatch.FAR_APART ? 1 : 0);
  }

  /** Throws if the counts of a dataset's files show that a guess was wrong. */
  static void check(Tally tally, List<Layout> layouts) {
    long steps = tally.get(Count.DOUBTFUL_STEPS);
    if (steps >= FEWEST_STEPS
        && tally.get(Count.DOUBTFUL_FALLS) > MOST_FALLS_OF_A_REGISTER * steps) {
      throw new BadInputException(
          column(layouts, Layout.Guess.REGISTER, Role.REGISTER)
              + " falls too often to be a register. Name it with input.column.difference if it"
              + " holds each interval's consumption, or with input.column.register if it is one all"
              + " the same.");
    }
    if (2 * tally.get(Count.CREEPING_METERS) > tally.get(Count.JUDGED_METERS)) {
      throw new BadInputException(
          column(layouts, Layout.Guess.CONSUMPTION, Role.DIFFERENCE)
              + " only creeps up, as a register would. Name it with input.column.register if it is"
              + " one, or with input.column.difference if it holds each interval's consumption all"
              + " the same.");
    }
  }

  private static String column(List<Layout> layouts, Layout.Guess guess, Role role) {
    Layout layout =
        layouts.stream().filter(each -> each.guess() == guess).findFirst().orElseThrow();
    Columns columns = layout.shape().columns();
    return "The column "
        + BadInputException.quote(columns.header().get(columns.of(role).get(0)))
        + " of "
        + layout.file().name();
  }
}
