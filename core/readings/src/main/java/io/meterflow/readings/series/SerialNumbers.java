package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/** Numbers serials from 0 as they first appear. */
final class SerialNumbers {
  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
  private final CharArrayList chars = new CharArrayList();
  private int[] bounds = new int[2];

  /** For each serial, the one on the line after its last. */
  private int[] successors = new int[2];

  private int last;

  int numberOf(Readings reading) {
    // Files run meter by meter or hour by hour, so the meter that came next last time mostly does
    // again.
    int number = successors[last];
    if (!reading.hasSerial(chars.elements(), bounds[number], bounds[number + 1])) {
      number = lookUp(reading.serial());
      successors[last] = number;
    }
    last = number;
    return number;
  }

  private int lookUp(String serial) {
    int next = numbers.size();
    int number = numbers.getOrDefault(serial, next);
    if (number == next) {
      numbers.put(serial, next);
      chars.addElements(chars.size(), serial.toCharArray());
      bounds = IntArrays.grow(bounds, next + 2);
      successors = IntArrays.grow(successors, next + 1);
      bounds[next + 1] = chars.size();
    }
    return number;
  }

  String serial(int number) {
    return new String(chars.elements(), bounds[number], bounds[number + 1] - bounds[number]);
  }

  int size() {
    return numbers.size();
  }
}
