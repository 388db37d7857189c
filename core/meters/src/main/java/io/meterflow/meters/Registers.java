package io.meterflow.meters;

import java.util.Map;
import java.util.OptionalDouble;

/** Derives a meter's differences from its registers. Not thread-safe. */
public final class Registers {
  /** Hears of each reading at which the register did not simply rise, in time order. */
  @FunctionalInterface
  public interface Listener {
    void onEvent(int reading, RegisterEvent event);
  }

  private final OptionalDouble capacity;
  private final RegisterFaults faults = new RegisterFaults();

  /** A capacity is the value at which the register wraps to 0. */
  public Registers(OptionalDouble capacity) {
    this.capacity = capacity;
  }

  /** Replaces the difference of each reading that has a register; with NaN if it is set aside. */
  public void derive(MeterSeries series, Listener listener) {
    Map<Integer, RegisterEvent> setAside = faults.find(series);
    double level = Double.NaN;
    double statedSinceLevel = 0;
    for (int reading = 0; reading < series.size(); reading++) {
      double register = series.register(reading);
      RegisterEvent fault = setAside.isEmpty() ? null : setAside.get(reading);
      if (fault != null) {
        series.setDifference(reading, Double.NaN);
        listener.onEvent(reading, fault);
      } else if (Double.isNaN(register)) {
        statedSinceLevel += series.difference(reading);
      } else {
        if (!Double.isNaN(level)) {
          double step =
              register >= level
                  ? Decimals.subtract(register, level)
                  : fall(level, register, reading, listener);
          // Readings with no register of their own have booked their part of this step already.
          series.setDifference(
              reading, statedSinceLevel == 0 ? step : Decimals.subtract(step, statedSinceLevel));
        } else if (Double.isNaN(series.difference(reading))) {
          series.setDifference(reading, 0);
        }
        level = register;
        statedSinceLevel = 0;
      }
    }
  }

  private double fall(double level, double register, int reading, Listener listener) {
    if (register < 0 || register >= level / 2) {
      listener.onEvent(reading, RegisterEvent.FALL);
      return Decimals.subtract(register, level);
    }
    if (capacity.isPresent() && level <= capacity.getAsDouble()) {
      listener.onEvent(reading, RegisterEvent.WRAP);
      return Decimals.subtract(capacity.getAsDouble(), Decimals.subtract(level, register));
    }
    listener.onEvent(reading, RegisterEvent.NEW_METER);
    return register;
  }
}
