package io.meterflow.readings.series;

import static java.util.Objects.requireNonNull;

import io.meterflow.readings.value.WallTime;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One file's lines for one meter within the wall times that a clock change repeats. */
final class RepeatedHour {
  private record Key(int file, ZoneOffsetTransition change) {}

  private final MeterLines lines;
  private final long lengthSeconds;
  private final NavigableMap<Long, List<Integer>> byWallTime = new TreeMap<>();

  private RepeatedHour(MeterLines lines, ZoneOffsetTransition change) {
    this.lines = lines;
    lengthSeconds = change.getDuration().abs().toSeconds();
  }

  /** Moves the lines that belong to a second pass of the clock to their instant. */
  static void separatePasses(MeterLines lines, ZoneRules rules) {
    Map<Key, RepeatedHour> hours = new HashMap<>();
    Map<Integer, Integer> earliest = new HashMap<>();
    Map<Integer, Integer> latest = new HashMap<>();
    int[] order = lines.inTimeOrder();
    for (int at = 0; at < order.length; at++) {
      int index = order[at];
      int file = lines.piece(index).file();
      if (at == 0 || lines.piece(order[at - 1]).file() != file) {
        earliest.putIfAbsent(file, index);
      }
      if (at == order.length - 1 || lines.piece(order[at + 1]).file() != file) {
        latest.put(file, index);
      }
      if (lines.wallTime(index) == WallTime.REPEATED) {
        ZoneOffsetTransition change =
            rules.nextTransition(Instant.ofEpochSecond(lines.time(index)));
        hours
            .computeIfAbsent(new Key(file, change), key -> new RepeatedHour(lines, change))
            .byWallTime
            .computeIfAbsent(lines.time(index), time -> new ArrayList<>())
            .add(index);
      }
    }
    hours.forEach(
        (key, hour) ->
            hour.separate(
                lines.comparePlaces(
                        requireNonNull(earliest.get(key.file)),
                        requireNonNull(latest.get(key.file)))
                    > 0));
  }

  private void separate(boolean newestFirst) {
    for (List<Integer> alike : byWallTime.values()) {
      if (newestFirst) {
        Collections.reverse(alike);
      }
      // The sort is stable, so lines with no register stay in the file's order.
      alike.sort(Comparator.comparingDouble(lines::register));
      separatePair(alike);
    }
    // A wall time that came only once is of the second pass if its register would otherwise make a
    // fall.
    double lowestLaterInFirstPass = Double.POSITIVE_INFINITY;
    for (List<Integer> alike : byWallTime.descendingMap().values()) {
      double register = lines.register(alike.get(0));
      if (alike.size() == 1 && register > lowestLaterInFirstPass) {
        lines.postpone(alike.get(0), lengthSeconds);
      } else if (register < lowestLaterInFirstPass) {
        lowestLaterInFirstPass = register;
      }
    }
    double lowestInSecondPass = Double.POSITIVE_INFINITY;
    for (Map.Entry<Long, List<Integer>> alike : byWallTime.entrySet()) {
      int last = alike.getValue().get(alike.getValue().size() - 1);
      boolean inSecondPass = lines.time(last) != alike.getKey();
      if (inSecondPass && lines.register(last) < lowestInSecondPass) {
        lowestInSecondPass = lines.register(last);
      } else if (!inSecondPass
          && alike.getValue().size() == 1
          && lines.register(last) > lowestInSecondPass) {
        lines.postpone(last, lengthSeconds);
      }
    }
  }

  /**
   * Two passes explain two values. With a third, all stay at one instant and are rejected there.
   */
  private void separatePair(List<Integer> alike) {
    List<Integer> others =
        alike.stream().filter(index -> !lines.haveSameValue(index, alike.get(0))).toList();
    if (others.isEmpty() && alike.size() > 1) {
      lines.postpone(alike.get(1), lengthSeconds);
    } else if (others.stream().allMatch(index -> lines.haveSameValue(index, others.get(0)))) {
      others.forEach(index -> lines.postpone(index, lengthSeconds));
    }
  }
}
