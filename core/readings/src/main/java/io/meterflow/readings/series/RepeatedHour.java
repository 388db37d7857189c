package io.meterflow.readings.series;

import io.meterflow.readings.value.WallTime;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A meter's lines within the wall times that one clock change repeats. The clock passes through
 * those times twice. This decides which files are parts of one series, and {@link Passes} which of
 * a series' lines are of the second pass.
 */
final class RepeatedHour {
  private final MeterLines lines;

  /** All of the meter's lines, by their time in the first pass. */
  private final int[] order;

  private final long lengthSeconds;

  /** The lines of the hour, for each of its wall times in turn. */
  private final List<IntList> byWallTime = new ArrayList<>();

  private final IntSet files = new IntOpenHashSet();

  /** Where in the order the hour starts, and where the lines after it do. */
  private final int from;

  private int to;

  private RepeatedHour(MeterLines lines, int[] order, int from, ZoneOffsetTransition change) {
    this.lines = lines;
    this.order = order;
    this.from = from;
    lengthSeconds = change.getDuration().abs().toSeconds();
    long last = Long.MIN_VALUE;
    for (to = from; to < order.length && lines.time(order[to]) < change.toEpochSecond(); to++) {
      int index = order[to];
      if (lines.wallTime(index) == WallTime.REPEATED) {
        if (lines.time(index) != last) {
          byWallTime.add(new IntArrayList());
          last = lines.time(index);
        }
        byWallTime.get(byWallTime.size() - 1).add(index);
        files.add(lines.piece(index).file());
      }
    }
  }

  /**
   * Moves the lines that belong to a second pass of the clock to their instant.
   *
   * @param guessed hears of a line, at most once for each hour, if a total rests on a guess there
   */
  static void separatePasses(MeterLines lines, ZoneRules rules, IntConsumer guessed) {
    int[] order = lines.inTimeOrder();
    for (int at = 0; at < order.length; ) {
      if (lines.wallTime(order[at]) == WallTime.REPEATED) {
        ZoneOffsetTransition change =
            rules.nextTransition(Instant.ofEpochSecond(lines.time(order[at])));
        // A line of another zone than the run's may have no change ahead of it.
        if (change == null
            || !change.isOverlap()
            || change.toEpochSecond() - lines.time(order[at])
                > change.getDuration().abs().toSeconds() + 1) {
          at++;
          continue;
        }
        RepeatedHour hour = new RepeatedHour(lines, order, at, change);
        hour.separate(guessed);
        at = hour.to;
      } else {
        at++;
      }
    }
  }

  private void separate(IntConsumer guessed) {
    IntList guesses = new IntArrayList();
    boolean oneSeries = files.size() == 1 || (twoPassesSuffice() && !filesShareAnotherTime());
    boolean leadsOut = leadsOutOfTheHour();
    for (IntList alike : byWallTime) {
      // Input that starts here may start with the second pass, after an earlier run had the first.
      boolean startsHere = from == 0 && !leadsOut && alike.size() == 1;
      if (startsHere || (files.size() > 1 && mayBeEitherPass(alike, oneSeries))) {
        guesses.add(alike.getInt(alike.size() - 1));
      }
    }
    List<Passes> series = new ArrayList<>();
    if (oneSeries) {
      series.add(passesOf(files));
    } else {
      files.intStream().sorted().forEach(file -> series.add(passesOf(IntSet.of(file))));
    }
    for (Passes passes : series) {
      passes.separate(guesses);
      if (leadsOut) {
        passes.completeSecondPass();
      }
    }
    for (int index : guesses) {
      // Registers add up to the same in either pass, and so does nothing at all.
      if (Double.isNaN(lines.register(index)) && lines.difference(index) != 0) {
        guessed.accept(index);
        return;
      }
    }
  }

  /** Whether the input starts within the hour, and goes on within an hour of its last time. */
  private boolean leadsOutOfTheHour() {
    return from == 0
        && to < order.length
        && lines.time(order[to]) - lines.time(order[to - 1]) <= 2 * lengthSeconds;
  }

  private boolean twoPassesSuffice() {
    return byWallTime.stream().allMatch(alike -> lines.differentValues(alike) <= 2);
  }

  /** Files that give another time twice are editions of the same readings, and the later wins. */
  private boolean filesShareAnotherTime() {
    int previous = -1;
    for (int index : order) {
      if (lines.wallTime(index) != WallTime.REPEATED && files.contains(file(index))) {
        if (previous >= 0
            && lines.time(previous) == lines.time(index)
            && file(previous) != file(index)) {
          return true;
        }
        previous = index;
      }
    }
    return false;
  }

  /** Whether a file's line of a wall time could either correct another file's or follow it. */
  private boolean mayBeEitherPass(IntList alike, boolean oneSeries) {
    if (alike.size() == 1 || (!oneSeries && lines.differentValues(alike) == 1)) {
      return false;
    }
    // A file's lines stand side by side.
    if (oneSeries) {
      return file(alike.getInt(0)) != file(alike.getInt(alike.size() - 1));
    }
    for (int at = 0; at < alike.size(); at++) {
      int file = file(alike.getInt(at));
      if ((at == 0 || file(alike.getInt(at - 1)) != file)
          && (at == alike.size() - 1 || file(alike.getInt(at + 1)) != file)) {
        return true;
      }
    }
    return false;
  }

  private Passes passesOf(IntSet series) {
    int earliest = 0;
    while (!series.contains(file(order[earliest]))) {
      earliest++;
    }
    int latest = order.length - 1;
    while (!series.contains(file(order[latest]))) {
      latest--;
    }
    boolean newestFirst = lines.comparePlaces(order[earliest], order[latest]) > 0;
    List<IntList> own = new ArrayList<>();
    for (IntList all : byWallTime) {
      IntList alike = new IntArrayList();
      for (int at = 0; at < all.size(); at++) {
        int index = all.getInt(newestFirst ? all.size() - 1 - at : at);
        if (series.contains(file(index))) {
          alike.add(index);
        }
      }
      if (!alike.isEmpty()) {
        own.add(alike);
      }
    }
    int before = linesOfOneTime(series, from - 1, -1);
    int after = linesOfOneTime(series, to, 1);
    int copies = before == 0 || after == 0 ? before + after : Math.min(before, after);
    return new Passes(lines, own, lengthSeconds, Math.max(1, copies));
  }

  /** How many lines a series has for the time that stands at a place in the order. */
  private int linesOfOneTime(IntSet series, int start, int step) {
    int count = 0;
    for (int at = start;
        at >= 0 && at < order.length && lines.time(order[at]) == lines.time(order[start]);
        at += step) {
      count += series.contains(file(order[at])) ? 1 : 0;
    }
    return count;
  }

  private int file(int index) {
    return lines.piece(index).file();
  }
}
