package io.meterflow.readings.series;

import io.meterflow.meters.Serials;
import io.meterflow.readings.layout.Readings;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** Numbers serials from 0 as they first appear. */
final class SerialNumbers {
  private final Serials serials = new Serials();

  /** For each serial, the one on the line after its last. */
  private int[] successors = new int[2];

  private int last;

  int numberOf(Readings reading) {
    // Files run meter by meter or hour by hour, so the meter that came next last time mostly does
    // again.
    int number = successors[last];
    if (!reading.hasSerial(serials, number)) {
      number = serials.numberOf(reading.serial());
      successors = IntArrays.grow(successors, serials.size());
      successors[last] = number;
    }
    last = number;
    return number;
  }

  String serial(int number) {
    return serials.get(number);
  }

  int size() {
    return serials.size();
  }
}
