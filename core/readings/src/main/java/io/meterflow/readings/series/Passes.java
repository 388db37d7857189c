package io.meterflow.readings.series;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/** Shares the lines that one series has in a repeated hour out between the clock's two passes. */
final class Passes {
  private final MeterLines lines;
  private final List<IntList> byWallTime;

  /** The instant of each wall time in the first pass. */
  private final long[] wallTimes;

  private final long lengthSeconds;
  private final int copies;

  /**
   * Takes the lines of each wall time in turn, the older first.
   *
   * @param copies how often the series gives each of its readings just outside the hour
   */
  Passes(MeterLines lines, List<IntList> byWallTime, long lengthSeconds, int copies) {
    this.lines = lines;
    this.byWallTime = byWallTime;
    wallTimes = byWallTime.stream().mapToLong(alike -> lines.time(alike.getInt(0))).toArray();
    this.lengthSeconds = lengthSeconds;
    this.copies = copies;
  }

  /** Moves the second pass's lines to their instant, and adds to the lines that are guesses. */
  void separate(IntList guesses) {
    int twice = 0;
    boolean anyTwoValues = false;
    boolean flat = true;
    for (int at = 0; at < wallTimes.length; at++) {
      IntList alike = byWallTime.get(at);
      // The sort is stable, so lines with no register stay in the order of the input.
      alike.sort((int a, int b) -> Double.compare(lines.register(a), lines.register(b)));
      boolean twoValues = lines.differentValues(alike) > 1;
      twice += twoValues || alike.size() > copies ? 1 : 0;
      anyTwoValues |= twoValues;
      flat &= lines.haveSameValue(alike.getInt(0), byWallTime.get(0).getInt(0));
    }
    // The same value twice is two passes if most of the hour comes twice, unless values that vary
    // all come again just so: that is a copy.
    boolean bothPasses = 2 * twice > wallTimes.length && (anyTwoValues || flat);
    boolean certain = bothPasses && twice == wallTimes.length && twice > 1;
    for (IntList alike : byWallTime) {
      int values = lines.differentValues(alike);
      if (values == 1 && alike.size() > copies) {
        if (!certain) {
          guesses.add(alike.getInt(copies));
        }
        if (bothPasses) {
          lines.postpone(alike.getInt(copies), lengthSeconds);
        }
      } else if (values == 2) {
        // With a third value, all stay at one instant and are rejected there.
        postponeSecondValue(alike);
      }
    }
    placeLoneRegisters();
  }

  /**
   * For a series that starts within the hour and goes on after it, as a delivery that is cut there
   * does. It has run through the second pass, so a wall time with one reading is of that pass,
   * unless its register would then fall.
   */
  void completeSecondPass() {
    List<IntList> lone = new ArrayList<>();
    double placed = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < wallTimes.length; at++) {
      IntList alike = byWallTime.get(at);
      if (isOneReading(alike, wallTimes[at])) {
        lone.add(alike);
      } else {
        placed = Math.max(placed, lines.register(alike.getInt(0)));
      }
    }
    for (IntList alike : lone) {
      if (!(lines.register(alike.getInt(0)) < placed)) {
        postponeAll(alike);
      }
    }
  }

  private void postponeSecondValue(IntList alike) {
    for (int index : alike) {
      if (!lines.haveSameValue(index, alike.getInt(0))) {
        lines.postpone(index, lengthSeconds);
      }
    }
  }

  /** A wall time with one reading is of the second pass if its register would otherwise fall. */
  private void placeLoneRegisters() {
    double lowestLaterInFirstPass = Double.POSITIVE_INFINITY;
    for (int at = wallTimes.length - 1; at >= 0; at--) {
      IntList alike = byWallTime.get(at);
      double register = lines.register(alike.getInt(0));
      if (register > lowestLaterInFirstPass && isOneReading(alike, wallTimes[at])) {
        postponeAll(alike);
      } else if (register < lowestLaterInFirstPass) {
        lowestLaterInFirstPass = register;
      }
    }
    double lowestInSecondPass = Double.POSITIVE_INFINITY;
    for (int at = 0; at < wallTimes.length; at++) {
      IntList alike = byWallTime.get(at);
      int last = alike.getInt(alike.size() - 1);
      if (lines.time(last) != wallTimes[at] && lines.register(last) < lowestInSecondPass) {
        lowestInSecondPass = lines.register(last);
      } else if (lines.register(last) > lowestInSecondPass && isOneReading(alike, wallTimes[at])) {
        postponeAll(alike);
      }
    }
  }

  /** Whether the lines have one value, and are all still in the first pass. */
  private boolean isOneReading(IntList alike, long wallTime) {
    return lines.differentValues(alike) == 1
        && alike.intStream().allMatch(index -> lines.time(index) == wallTime);
  }

  private void postponeAll(IntList alike) {
    alike.intStream().forEach(index -> lines.postpone(index, lengthSeconds));
  }
}
