package io.meterflow.meters.validation;

import io.meterflow.meters.Quality;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/**
 * Finds the registers that are off the meter's level. It follows the register through a day's
 * window, and reports what that day's readings show to be wrong.
 */
final class Misreads {
  private static final int NONE = -1;

  /** Bounds the search for the end of a dip in a meter that is read every few seconds. */
  private static final int LONGEST_DIP = 20_000;

  /** Hears of a place to set aside. */
  @FunctionalInterface
  interface Listener {
    void setAside(int place, Finding finding);
  }

  private final Track track;
  private final Habits habits;
  private final Track.Window window;
  private final Listener listener;

  /** The places that are taken as good so far. */
  private final IntArrayList good = new IntArrayList();

  private Misreads(Track track, Habits habits, Listener listener) {
    this.track = track;
    this.habits = habits;
    this.listener = listener;
    window = habits.window;
  }

  static void find(Track track, Habits habits, Listener listener) {
    Misreads misreads = new Misreads(track, habits, listener);
    for (int place = habits.window.start(); place < habits.window.dayEnd(); ) {
      place = misreads.judge(place);
    }
  }

  /** Returns the next place to judge. */
  private int judge(int place) {
    if (good.isEmpty() || habits.follows(good.topInt(), place)) {
      return keep(place);
    }
    int last = good.topInt();
    boolean fell = track.rise(last, place) < 0;
    if (fell && habits.startsAnew(last, place)) {
      return keep(place);
    }
    int back = returnTo(last, place);
    int base = fell ? baseOf(place) : NONE;
    if (base != NONE && isSpike(base, place, back)) {
      dropAfter(base, place);
      return keep(place);
    }
    if (isOpening() && outweighsOpening(place, back)) {
      dropAfter(NONE, place);
      return keep(place);
    }
    if (back == NONE && (goesOn(place) || (track.level(place) != 0 && habits.wraps(last, place)))) {
      return keep(place);
    }
    int end = back == NONE ? place + 1 : back;
    for (int wrong = place; wrong < end; wrong++) {
      report(wrong, last, place);
    }
    return end;
  }

  private int keep(int place) {
    good.add(place);
    return place + 1;
  }

  /** The first place soon after another at which the register is back at an earlier level. */
  private int returnTo(int earlier, int away) {
    int end = Math.min(window.end(), away + LONGEST_DIP);
    for (int place = away + 1; place < end && track.isNear(away, place); place++) {
      if (continues(earlier, place, away)) {
        return place;
      }
    }
    return NONE;
  }

  /**
   * Given enough time any rise is plausible, so a place must also not belong to the other level.
   */
  private boolean continues(int earlier, int place, int other) {
    return (track.rise(earlier, other) < 0 || track.rise(other, place) < 0)
        && habits.follows(earlier, place);
  }

  /** The position in {@link #good} of a recent place from which a fallen register goes on. */
  private int baseOf(int fallen) {
    for (int at = good.size() - 2;
        at >= Math.max(0, good.size() - LONGEST_DIP) && track.isNear(good.getInt(at + 1), fallen);
        at--) {
      if (track.rise(good.getInt(at), fallen) >= 0) {
        return habits.follows(good.getInt(at), fallen) ? at : NONE;
      }
    }
    return NONE;
  }

  /** Whether the readings since a base were too high, and not the fallen ones too low. */
  private boolean isSpike(int base, int fallen, int back) {
    int high = good.size() - 1 - base;
    if (back == NONE) {
      return high <= Track.PLACES_AFTER || goesOn(fallen);
    }
    return (isEstimate(good.topInt()) && !isEstimate(fallen))
        || (high <= back - fallen
            && track.rise(good.getInt(base), fallen) < track.rise(fallen, good.topInt()));
  }

  private boolean isEstimate(int place) {
    return track.values.series.quality(track.first(place)) == Quality.ESTIMATED;
  }

  /** Whether all that is good so far is the meter's first few readings. */
  private boolean isOpening() {
    return window.start() == 0 && good.size() <= Track.PLACES_AFTER;
  }

  /** With no history to go by, the level with more readings is the meter's. */
  private boolean outweighsOpening(int place, int back) {
    if (back == NONE) {
      return good.size() == 1 && goesOn(place) && !habits.wraps(good.topInt(), place);
    }
    // Several readings that agree, before and after, make all between them a dip.
    return (good.size() == 1 || followers(place, back, good.topInt()) > 0)
        && followers(place, place + 1, good.topInt()) + 1
            > followers(good.topInt(), back, place) + good.size();
  }

  /** How many places from some place on continue a level, and not another. */
  private int followers(int level, int from, int other) {
    int count = 0;
    for (int place = from, last = level; place < window.end(); place++) {
      if (continues(last, place, other)) {
        last = place;
        count++;
      }
    }
    return count;
  }

  private boolean goesOn(int place) {
    return IntStream.range(place + 1, Math.min(window.end(), place + 1 + Track.PLACES_AFTER))
        .anyMatch(later -> habits.follows(place, later));
  }

  private void dropAfter(int position, int place) {
    while (good.size() > position + 1) {
      report(good.popInt(), place, place);
    }
  }

  /** What a reading of an earlier day shows is reported from that day's window. */
  private void report(int wrong, int right, int shownBy) {
    if (shownBy >= window.dayStart()) {
      listener.setAside(wrong, track.rise(right, wrong) < 0 ? Finding.DIP : Finding.SPIKE);
    }
  }
}
