package io.meterflow.meters;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the dips and spikes in a meter's registers, in time linear in their number. */
final class RegisterFaults {
  static final long WINDOW_SECONDS = Duration.ofDays(7).toSeconds();
  static final int DIP_READINGS = 3;
  private static final int NONE = -1;

  /** The readings that have a register. Every other index here is a place in this list. */
  private final IntArrayList readings = new IntArrayList();

  /** The places taken as good so far, in time order. */
  private final IntArrayList good = new IntArrayList();

  /** For each entry of {@link #good}, the latest earlier entry whose register is lower. */
  private final IntArrayList lowerBefore = new IntArrayList();

  private Series series = new Series();

  /** The readings to set aside, and why. */
  Map<Integer, RegisterEvent> find(Series meter) {
    series = meter;
    if (!everFalls()) {
      return Map.of();
    }
    readings.clear();
    good.clear();
    lowerBefore.clear();
    IntStream.range(0, series.size()).filter(series::hasRegister).forEach(readings::add);
    int[] recovery = nextAtLeastAsHigh();
    Map<Integer, RegisterEvent> faults = new HashMap<>();
    int place = 0;
    while (place < readings.size()) {
      if (!good.isEmpty() && register(place) < register(good.topInt())) {
        int dipEnd = dipEnd(place, recovery[good.topInt()]);
        int spikeBase = spikeBase(place);
        if (spikeBase != NONE && (dipEnd == NONE || spikeFitsBetter(place, spikeBase, dipEnd))) {
          while (good.size() > spikeBase + 1) {
            faults.put(readings.getInt(good.popInt()), RegisterEvent.SPIKE);
            lowerBefore.popInt();
          }
        } else {
          for (; place < dipEnd; place++) {
            faults.put(readings.getInt(place), RegisterEvent.DIP);
          }
        }
      }
      lowerBefore.add(latestGoodAtMost(Math.nextDown(register(place)), Long.MIN_VALUE));
      good.add(place++);
    }
    return faults;
  }

  private boolean everFalls() {
    double level = Double.NEGATIVE_INFINITY;
    for (int reading = 0; reading < series.size(); reading++) {
      double register = series.register(reading);
      if (register < level) {
        return true;
      }
      if (register > level) {
        level = register;
      }
    }
    return false;
  }

  /** For each place, the first later one at which the register is back at that level. */
  private int[] nextAtLeastAsHigh() {
    int[] next = new int[readings.size()];
    for (int place = next.length - 1; place >= 0; place--) {
      int later = place + 1 < next.length ? place + 1 : NONE;
      while (later != NONE && register(later) < register(place)) {
        later = next[later];
      }
      next[place] = later;
    }
    return next;
  }

  /** The place of the recovery, if the readings from the fall up to it are a dip. */
  private int dipEnd(int fall, int recovery) {
    boolean dip =
        recovery != NONE
            && (recovery - fall <= DIP_READINGS
                || time(recovery) - time(fall) <= WINDOW_SECONDS
                || IntStream.range(fall, recovery).allMatch(place -> register(place) == 0));
    return dip ? recovery : NONE;
  }

  /** The entry of {@link #good} from whose level the fallen register continues, if it is recent. */
  private int spikeBase(int fall) {
    return latestGoodAtMost(register(fall), time(fall) - WINDOW_SECONDS);
  }

  private int latestGoodAtMost(double level, long earliest) {
    for (int entry = good.size() - 1;
        entry != NONE && time(good.getInt(entry)) >= earliest;
        entry = lowerBefore.getInt(entry)) {
      if (register(good.getInt(entry)) <= level) {
        return entry;
      }
    }
    return NONE;
  }

  private boolean spikeFitsBetter(int fall, int spikeBase, int dipEnd) {
    int spikeReadings = good.size() - 1 - spikeBase;
    double aboveBase = Decimals.subtract(register(fall), register(good.getInt(spikeBase)));
    double belowSpike = Decimals.subtract(register(good.topInt()), register(fall));
    return spikeReadings <= dipEnd - fall && aboveBase < belowSpike;
  }

  private double register(int place) {
    return series.register(readings.getInt(place));
  }

  private long time(int place) {
    return series.time(readings.getInt(place));
  }
}
