package io.meterflow.meters.validation;

import io.meterflow.meters.Decimals;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a register behaves around one day, and so what explains a step of it on that day. */
final class Habits {
  /** A burst pipe or a pool can take this many times the meter's pace. */
  private static final double BURST = 30;

  /** A step that rests on an assumption, such as a wrap, may be this many times its pace. */
  private static final double MARGIN = 5;

  private static final double TINY_SHARE_OF_LEVEL = 0.001;
  private static final double BACKFLOW_DIGITS = 10;
  private static final int NET_FALLS = 3;
  private static final int NET_ONE_MOVE_IN = 10;
  private static final double MIRROR_TOLERANCE = 0.05;
  private static final int RESTARTS = 2;
  private static final int WRAP_ONE_PART_IN = 10;
  private static final double SMALLEST_CAPACITY = 1000;

  final Track.Window window;
  private final Track track;
  private final Values values;
  private final boolean restarts;
  private final boolean net;
  private final Pace pace;
  private double medianMove = Double.NaN;

  Habits(Track track, Track.Window window) {
    this.track = track;
    this.window = window;
    values = track.values;
    restarts = restartsAgainAndAgain();
    net = !restarts && fallsAgainAndAgain();
    pace = pace();
  }

  private boolean restartsAgainAndAgain() {
    int falls = 0;
    int climbs = 0;
    for (int place = window.start() + 1; place < window.end(); place++) {
      if (track.rise(place - 1, place) < 0) {
        falls++;
        climbs += climbsFromZero(place - 1, place) ? 1 : 0;
      }
    }
    return climbs >= RESTARTS && 2 * climbs > falls;
  }

  /** Whether a register fell to under half and went on, and did not just jump back. */
  private boolean climbsFromZero(int before, int fallen) {
    double level = track.level(before);
    if (!fellTowardsZero(track.last(before), track.first(fallen))) {
      return false;
    }
    int place = fallen + 1;
    for (; place < window.end() && track.rise(place - 1, place) >= 0; place++) {
      if (track.level(place) >= level) {
        return climbs(fallen, place)
            && place > fallen + 1
            && 2 * track.rise(place - 1, place) < level - track.level(fallen);
      }
    }
    return place > fallen + 1 && climbs(fallen, place - 1);
  }

  /** A register that is back from a spike is far higher than all that it then adds. */
  private boolean climbs(int from, int to) {
    return track.level(from) <= MARGIN * track.rise(from, to);
  }

  private boolean fellTowardsZero(int from, int to) {
    return values.register(to) >= 0 && values.register(to) < values.register(from) / 2;
  }

  private boolean fallsAgainAndAgain() {
    int falls = 0;
    int moves = 0;
    boolean fell = false;
    for (int place = window.start() + 1; place < window.end(); place++) {
      double rise = track.rise(place - 1, place);
      boolean falling = rise < 0 && isCalm(place);
      if (falling && fell) {
        return true;
      }
      fell = falling;
      falls += rise < 0 && isModest(place) ? 1 : 0;
      moves += rise != 0 ? 1 : 0;
    }
    return falls >= NET_FALLS && falls * NET_ONE_MOVE_IN >= moves;
  }

  private boolean isCalm(int place) {
    return values.movesCalmly(track.last(place - 1), track.first(place));
  }

  /** Whether a step is like the meter's others, and no half of a jump there and back. */
  private boolean isModest(int place) {
    return isCalm(place)
        || (Math.abs(track.rise(place - 1, place)) <= MARGIN * medianMove()
            && !mirrors(place - 1, place)
            && !mirrors(place + 1, place));
  }

  private boolean mirrors(int other, int place) {
    double move = track.rise(place - 1, place);
    return other > window.start()
        && other < window.end()
        && Math.abs(track.rise(other - 1, other) + move) <= MIRROR_TOLERANCE * Math.abs(move);
  }

  private double medianMove() {
    if (Double.isNaN(medianMove)) {
      double[] moves =
          IntStream.range(window.start() + 1, window.end())
              .mapToDouble(place -> Math.abs(track.rise(place - 1, place)))
              .filter(move -> move > 0)
              .sorted()
              .toArray();
      medianMove = moves[(moves.length - 1) / 2];
    }
    return medianMove;
  }

  private Pace pace() {
    DoubleArrayList amounts = new DoubleArrayList(window.end() - window.start());
    LongArrayList seconds = new LongArrayList(window.end() - window.start());
    for (int place = window.start() + 1; place < window.end(); place++) {
      if (isUse(place) || (net && isModest(place))) {
        amounts.add(Math.abs(track.rise(place - 1, place)));
        seconds.add(track.seconds(place - 1, place));
      }
    }
    return Pace.of(amounts, seconds);
  }

  /** Whether the step to a place is a small rise, or one that no fall beside it takes back. */
  private boolean isUse(int place) {
    if (place <= window.start() || place >= window.end()) {
      return false;
    }
    double rise = track.rise(place - 1, place);
    return rise >= 0
        && (isCalm(place) || (!takesBack(place - 1, rise) && !takesBack(place + 1, rise)));
  }

  private boolean takesBack(int place, double rise) {
    return place > window.start()
        && place < window.end()
        && -2 * track.rise(place - 1, place) >= rise;
  }

  /** Whether the register can have gone from one place to another by ordinary use. */
  boolean follows(int from, int to) {
    int before = track.last(from);
    int after = track.first(to);
    return track.rise(from, to) >= 0 ? canRise(before, after) : runsBackwards(before, after);
  }

  /** Whether the fall from one place to another is a start from 0. */
  boolean startsAnew(int from, int to) {
    return couldBeNew(track.last(from), track.first(to)) && (restarts || climbsFromZero(from, to));
  }

  boolean wraps(int from, int to) {
    return !Double.isNaN(wrapped(track.last(from), track.first(to)));
  }

  /** What happened between two good readings, by their indexes; null if it was ordinary use. */
  @Nullable Finding explain(int from, int to) {
    double fall = values.register(from) - values.register(to);
    if (fall <= 0) {
      return canRise(from, to) ? null : Finding.SWAP;
    }
    if (restarts && couldBeNew(from, to)) {
      return Finding.RESTART;
    }
    if (!Double.isNaN(wrapped(from, to))) {
      return Finding.WRAP;
    }
    if (runsBackwards(from, to)) {
      return Finding.BACKWARDS;
    }
    if (couldBeNew(from, to)) {
      return Finding.NEW_METER;
    }
    return fall
            <= Math.max(pace.in(seconds(from, to)), BACKFLOW_DIGITS * values.resolution(from, to))
        ? Finding.BACKWARDS
        : Finding.SWAP;
  }

  private long seconds(int from, int to) {
    return values.time(to) - values.time(from);
  }

  private boolean canRise(int from, int to) {
    if (values.risesCalmly(from, to) || values.hasMaxFlow(to)) {
      return values.risesCalmly(from, to);
    }
    double level = Math.abs(values.register(from));
    double rise = values.register(to) - values.register(from);
    long seconds = seconds(from, to);
    // Two or three readings say little, and their decimals need not be the meter's own.
    if (isShort()
        && rise <= Math.max(Values.burst(values.factor(to), 0), Values.EXTRA_DIGIT * level)) {
      return true;
    }
    if (!pace.isKnownBeside(rise)) {
      double resolution = values.resolution(from, to);
      return isBlind(seconds)
          ? rise <= Math.max(Values.burst(resolution, seconds), Values.EXTRA_DIGIT * level)
          : rise <= Values.burst(values.digit(resolution, to), seconds);
    }
    return rise <= (rise > Values.EXTRA_DIGIT * level ? MARGIN : BURST) * pace.in(seconds)
        || bearsOut(track.placeOf(from), rise / seconds)
        || bearsOut(track.placeOf(to) + 1, rise / seconds);
  }

  /** With no pace to go by: whether the meter has not been seen to stand still either. */
  private boolean isBlind(long seconds) {
    return isShort() || seconds > Values.WEEK;
  }

  private boolean isShort() {
    return window.end() - window.start() <= Track.PLACES_AFTER;
  }

  /** A misread or a swap is one step. A burst pipe runs on in the step beside it. */
  private boolean bearsOut(int place, double rate) {
    return isUse(place)
        && track.rise(place - 1, place) > MARGIN * pace.peak()
        && MARGIN * track.rise(place - 1, place) >= rate * track.seconds(place - 1, place);
  }

  /**
   * Whether a difference that the file states can stand for a step that the registers leave open.
   */
  boolean couldUse(double amount, long seconds) {
    return amount >= 0
        ? !pace.isKnownBeside(amount) || amount <= BURST * pace.in(seconds)
        : net && -amount <= BURST * pace.in(seconds);
  }

  private boolean runsBackwards(int from, int to) {
    return net && couldUse(values.register(to) - values.register(from), seconds(from, to));
  }

  private boolean couldBeNew(int from, int to) {
    double register = values.register(to);
    if (restarts) {
      return register >= 0 && register <= BURST * pace.in(seconds(from, to));
    }
    return fellTowardsZero(from, to)
        && register
            <= Math.max(
                MARGIN * pace.in(seconds(from, to)),
                pace.steps() == 0 && isBlind(seconds(from, to))
                    ? register
                    : TINY_SHARE_OF_LEVEL * values.register(from));
  }

  /** The use between two readings if the register passed its capacity; NaN if it cannot have. */
  double wrapped(int from, int to) {
    if (!fellTowardsZero(from, to)) {
      return Double.NaN;
    }
    double level = values.register(from);
    double fall = Decimals.subtract(level, values.register(to));
    double declared =
        Double.isNaN(values.capacity(to)) ? values.capacity(from) : values.capacity(to);
    if (level <= declared) {
      double used = Decimals.subtract(declared, fall);
      return couldUse(used, seconds(from, to)) || used < level / WRAP_ONE_PART_IN
          ? used
          : Double.NaN;
    }
    double capacity = values.likelyCapacity(from, to);
    double used = Decimals.subtract(capacity, fall);
    double most =
        pace.steps() == 0
            ? SMALLEST_CAPACITY * values.resolution(from, to)
            : 2 * pace.in(seconds(from, to));
    return capacity >= SMALLEST_CAPACITY * values.resolution(from, to)
            && used <= Math.min(most, capacity / WRAP_ONE_PART_IN)
        ? used
        : Double.NaN;
  }
}
