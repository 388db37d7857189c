package io.meterflow.plugoutliers.median;

import java.io.IOException;

/**
 * How often each load was read. It is a hash table with each count beside its load, because this is
 * touched for every line, and a library's map keeps the two in separate arrays.
 */
public final class LoadCounts {
  /** Receives each different load once, in no order. */
  @FunctionalInterface
  public interface Visitor {
    void visit(long load, long count) throws IOException, InterruptedException;
  }

  /**
   * A billion is 2^9 * 5^9. With the twos rotated out, this divides by 5^9 and multiplies by the
   * golden ratio, modulo 2^64, so that neighbouring whole watts hardly ever share a slot.
   */
  private static final long SPREAD = 0xE2D78075A419A0F1L;

  private static final int FIRST_SLOTS = 4;

  /** Pairs of a load and its count. A count of 0 marks a free slot. */
  private long[] slots = new long[2 * FIRST_SLOTS];

  private int size;

  /** Returns whether the load is a new one. */
  boolean add(long load) {
    long[] table = slots;
    int slot = find(table, load);
    long before = table[slot + 1];
    table[slot + 1] = before + 1;
    if (before == 0) {
      occupy(slot, load);
    }
    return before == 0;
  }

  private static int find(long[] table, long load) {
    int mask = table.length - 2;
    int slot =
        (int) ((Long.rotateRight(load, 9) * SPREAD) >>> Long.numberOfLeadingZeros(mask)) & mask;
    while (table[slot] != load && table[slot + 1] != 0) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void occupy(int slot, long load) {
    slots[slot] = load;
    if (++size > slots.length / 4) {
      long[] larger = new long[2 * slots.length];
      for (int old = 0; old < slots.length; old += 2) {
        if (slots[old + 1] != 0) {
          int free = find(larger, slots[old]);
          larger[free] = slots[old];
          larger[free + 1] = slots[old + 1];
        }
      }
      slots = larger;
    }
  }

  public void forEach(Visitor visitor) throws IOException, InterruptedException {
    for (int slot = 0; slot < slots.length; slot += 2) {
      if (slots[slot + 1] != 0) {
        visitor.visit(slots[slot], slots[slot + 1]);
      }
    }
  }
}
