package io.meterflow.meters;

import java.util.Map;

/** Derives a meter's differences from its registers. Not thread-safe. */
public final class Registers {
  /** Hears of each reading at which the register did not simply rise, in time order. */
  @FunctionalInterface
  public interface Listener {
    void onEvent(int reading, RegisterEvent event);
  }

  private final RegisterFaults faults = new RegisterFaults();

  /**
   * Replaces the difference of each reading that has a register; with NaN if it is set aside. A
   * booked difference stays.
   */
  public void derive(Series series, Listener listener) {
    Map<Integer, RegisterEvent> setAside = faults.find(series);
    int previous = -1;
    double statedSincePrevious = 0;
    for (int reading = 0; reading < series.size(); reading++) {
      RegisterEvent fault = setAside.isEmpty() ? null : setAside.get(reading);
      boolean derived = !series.isBooked(reading);
      if (fault != null) {
        if (derived) {
          series.setDifference(reading, Double.NaN);
          listener.onEvent(reading, fault);
        }
      } else if (!series.hasRegister(reading)) {
        statedSincePrevious += series.difference(reading);
      } else {
        if (derived && previous >= 0) {
          double step = step(series, previous, reading, listener);
          // Readings with no register of their own have booked their part of this step already.
          series.setDifference(
              reading,
              statedSincePrevious == 0 ? step : Decimals.subtract(step, statedSincePrevious));
        } else if (derived && Double.isNaN(series.difference(reading))) {
          series.setDifference(reading, 0);
        }
        previous = reading;
        statedSincePrevious = 0;
      }
    }
  }

  private static double step(Series series, int previous, int reading, Listener listener) {
    double level = series.register(previous);
    double register = series.register(reading);
    if (register >= level) {
      return Decimals.subtract(register, level);
    }
    if (register < 0 || register >= level / 2) {
      listener.onEvent(reading, RegisterEvent.FALL);
      return Decimals.subtract(register, level);
    }
    double capacity = series.scale(reading).capacity();
    capacity = Double.isNaN(capacity) ? series.scale(previous).capacity() : capacity;
    if (level <= capacity) {
      listener.onEvent(reading, RegisterEvent.WRAP);
      return Decimals.subtract(capacity, Decimals.subtract(level, register));
    }
    listener.onEvent(reading, RegisterEvent.NEW_METER);
    return register;
  }
}
