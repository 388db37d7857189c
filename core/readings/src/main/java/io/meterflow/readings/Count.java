package io.meterflow.readings;

import java.util.EnumSet;
import java.util.List;

/**
 * What became of the input. Each line that was read is used, duplicate, blank, rejected or set
 * aside. A line that holds a day counts once for each of its values.
 */
public enum Count {
  /** Lines below the header. */
  READ,
  USED,
  DUPLICATE,
  BLANK,
  REJECTED,
  SET_ASIDE,
  /** The header and the lines above it. */
  HEADER,
  /** Duplicates whose value a later file corrected. */
  CORRECTED,
  /** Used readings whose wall time a clock change skipped. */
  MOVED,
  WRAPS,
  NEW_METERS,
  SWAPS,
  /** Rows of set-aside.csv. */
  LISTED,
  /** Falls of a register that kept their sign. */
  FALLS,
  METERS,
  /** Blank values that were of another quantity or supply. */
  PASSED_OVER,
  /** Changes of a register that only a vague column name made one. */
  DOUBTFUL_STEPS,
  /** Those of them that went down. */
  DOUBTFUL_FALLS,
  /** Lines below the header, each counted once. */
  LINES,
  /** Meters whose consumption, taken for that by its name, changed often enough to judge. */
  JUDGED_METERS,
  /** Those of them in which it only crept up. */
  CREEPING_METERS,
  /** Meters whose values with no unit are about as large as those with one. */
  UNITS_ALIKE,
  /** Meters in which the two are too far apart to be in one unit. */
  UNITS_FAR_APART,
  /** Totals that differ from the finer values which they cover. */
  DISAGREEING_TOTALS,
  /** Repeated hours of a meter in which the input leaves open which pass a value is of. */
  GUESSED_PASSES;

  /** The counts that a summary shows. */
  public static final List<Count> REPORTED = List.copyOf(EnumSet.range(READ, PASSED_OVER));
}
