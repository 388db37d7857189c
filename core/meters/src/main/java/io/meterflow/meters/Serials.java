package io.meterflow.meters;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Distinct serials, numbered from 0 as they were added. They lie end to end in one array: as a
 * million strings, they would keep the garbage collector busier than the job.
 */
public final class Serials extends AbstractList<String> {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private char[] chars = new char[64];
  private int[] bounds = new int[8];

  /** A hash table of numbers plus one, at most half full. Each is beside its hash. */
  private long[] slots = new long[16];

  private int size;

  /** The serial's number, which is the next one if it is new. */
  public int numberOf(String serial) {
    int hash = hash(serial);
    int slot = slotOf(serial, hash);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    append(serial);
    slots[slot] = ((long) hash << Integer.SIZE) | size;
    if (2 * size > slots.length) {
      growTable();
    }
    return size - 1;
  }

  @Override
  public int indexOf(@Nullable Object other) {
    return other instanceof String serial ? (int) slots[slotOf(serial, hash(serial))] - 1 : -1;
  }

  @Override
  public boolean contains(@Nullable Object serial) {
    return indexOf(serial) >= 0;
  }

  @Override
  public String get(int number) {
    Objects.checkIndex(number, size);
    return new String(chars, bounds[number], bounds[number + 1] - bounds[number]);
  }

  /** Whether there is such a number, and its serial has those characters. */
  public boolean isAt(int number, char[] other, int from, int to) {
    return number < size
        && Arrays.equals(chars, bounds[number], bounds[number + 1], other, from, to);
  }

  @Override
  public int size() {
    return size;
  }

  /** The slot that has the serial, or the free one where it belongs. */
  private int slotOf(String serial, int hash) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0
        && ((int) (slots[slot] >> Integer.SIZE) != hash
            || !isAt((int) slots[slot] - 1, serial.toCharArray(), 0, serial.length()))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void append(String serial) {
    int end = Math.addExact(bounds[size], serial.length());
    if (end > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(end, end + end / 2));
    }
    if (size + 2 > bounds.length) {
      bounds = Arrays.copyOf(bounds, size + size / 2 + 2);
    }
    serial.getChars(0, serial.length(), chars, bounds[size]);
    bounds[++size] = end;
  }

  private void growTable() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  /** String's own hash is the same for many serials that mix letters and digits. */
  private static int hash(String serial) {
    long hash = 0;
    for (int at = 0; at < serial.length(); at++) {
      hash = (hash + serial.charAt(at) + 1) * MIXER;
    }
    return (int) (hash >> Integer.SIZE);
  }
}
