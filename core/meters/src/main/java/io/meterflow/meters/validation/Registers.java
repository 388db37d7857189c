package io.meterflow.meters.validation;

import io.meterflow.meters.Decimals;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One unbroken line of a meter's registers: which of them are misread, and what the rest say. */
final class Registers {
  /** Hears of the index of a reading to set aside. */
  @FunctionalInterface
  interface Listener {
    void setAside(int index, Finding finding);
  }

  private final Values values;
  private final Series series;
  private final int from;
  private final int to;
  private final Validated result;

  /** What was set aside before the registers were compared with each other. */
  private final BitSet unusable;

  private @Nullable Track track;
  private final Int2ObjectMap<Habits> habitsByDay = new Int2ObjectOpenHashMap<>(0);

  /** Whether any step may be other than a calm rise. */
  private boolean doubted;

  private long lastFall = Long.MIN_VALUE;

  /** Of the values from one index up to another. */
  Registers(Values values, int from, int to, Validated result) {
    this.values = values;
    series = values.series;
    this.from = from;
    this.to = to;
    this.result = result;
    unusable = result.setAside.get(from, to);
  }

  private Track track() {
    if (track == null) {
      track =
          Track.of(
              values, from, to, index -> series.hasRegister(index) && !unusable.get(index - from));
    }
    return track;
  }

  private Habits habitsAt(int place) {
    return habitsByDay.computeIfAbsent(
        Span.utcDayOf(track().time(place)), day -> new Habits(track(), track().around(place)));
  }

  void findMisreads(Listener listener) {
    doubted = true;
    Track usable = track();
    for (int place = 1; place < usable.size(); place++) {
      if (!values.risesCalmly(usable.last(place - 1), usable.first(place))
          && !habitsAt(place).follows(place - 1, place)) {
        Misreads.find(
            usable,
            habitsAt(place),
            (wrong, finding) ->
                IntStream.rangeClosed(usable.first(wrong), usable.last(wrong))
                    .filter(series::hasRegister)
                    .forEach(index -> listener.setAside(index, finding)));
        place = habitsAt(place).window.dayEnd() - 1;
      }
    }
  }

  /** Works out the difference of each good reading, unless its own stands. */
  void derive(IntPredicate stands) {
    int previous = -1;
    double statedSince = 0;
    boolean anyAside = !result.setAside.isEmpty();
    for (int index = from; index < to; index++) {
      if (anyAside && result.setAside.get(index)) {
        continue;
      }
      if (!series.hasRegister(index)) {
        statedSince += values.stated(index);
        continue;
      }
      if (previous < 0) {
        result.openings.set(index);
      }
      if (!stands.test(index)) {
        double step = previous < 0 ? opening(index) : step(previous, index, statedSince);
        if (Double.isNaN(step)) {
          result.unknown.set(index);
        }
        values.setDifference(index, Double.isNaN(step) ? 0 : step);
      }
      previous = index;
      statedSince = 0;
    }
  }

  /** The first reading keeps the difference that it states, unless that came from a misread. */
  private double opening(int index) {
    double stated = values.stated(index);
    if (Double.isNaN(stated) || stated == 0) {
      return stated;
    }
    double calmest =
        values.calmest(
            Math.abs(values.register(index)),
            values.resolution(index),
            index,
            stated < 0 ? 0 : Values.DAY);
    if (Math.abs(stated) <= calmest
        && !ErrorCodes.hasConsumption(values.delivered.difference(index))) {
      return stated;
    }
    result.doubts.set(index);
    return statedIfPlausible(index, 0);
  }

  private double statedIfPlausible(int index, long seconds) {
    double stated = values.stated(index);
    return !Double.isNaN(stated)
            && !ErrorCodes.hasConsumption(values.delivered.difference(index))
            && ((values.hasMaxFlow(index) && stated >= 0)
                ? values.canPass(stated, index, seconds == 0 ? Values.DAY : seconds)
                : habitsAt(track().placeOf(index)).couldUse(stated, seconds))
        ? stated
        : Double.NaN;
  }

  /** NaN if nothing tells how much was used. */
  private double step(int previous, int index, double statedSince) {
    double step = Decimals.subtract(values.register(index), values.register(previous));
    if (doubted && !values.risesCalmly(previous, index)) {
      Habits habits = habitsAt(track().placeOf(index));
      Finding finding = habits.explain(previous, index);
      if (finding != null) {
        note(index, finding);
        if (finding == Finding.SWAP) {
          return statedIfPlausible(index, values.time(index) - values.time(previous));
        }
        step =
            switch (finding) {
              case WRAP -> habits.wrapped(previous, index);
              case NEW_METER, RESTART -> values.register(index);
              default -> step;
            };
      }
    }
    // Values with no register of their own have booked their part of this step already.
    double rest = statedSince == 0 ? step : Decimals.subtract(step, statedSince);
    return series.isBooked(index) && agree(rest, index) ? values.stated(index) : rest;
  }

  /**
   * DAIAD's tables round registers to float32, so the difference beside them is more exact. They
   * also show a register of 0 where there is none.
   */
  private boolean agree(double step, int index) {
    return (values.register(index) == 0 && step <= 0 && values.stated(index) > 0)
        || Math.abs(values.stated(index) - step) <= 2 * Math.ulp((float) values.register(index));
  }

  private void note(int index, Finding finding) {
    boolean again = finding == Finding.BACKWARDS && lastFall >= values.time(index) - Values.WEEK;
    lastFall = finding == Finding.BACKWARDS ? values.time(index) : lastFall;
    result.note(index, again ? Finding.STILL_BACKWARDS : finding, values.asDelivered(index));
  }
}
