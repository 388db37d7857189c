package io.meterflow.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects packed readings of numbered meters, and gives them meter by meter. They are packed in
 * the order in which they come and sorted once, since appending to a buffer per meter would miss
 * the processor's cache on every reading.
 */
public final class MeterPages {
  private static final int LONGEST_READING_BYTES = 128;
  private static final int PAGE_BYTES = 1 << 16;
  private static final int READINGS_PER_PAGE = PAGE_BYTES / 12;

  /** What a page takes, with its copy in the sorted bytes. */
  private static final int BYTES_PER_PAGE =
      2 * PAGE_BYTES + READINGS_PER_PAGE * (Integer.BYTES + Character.BYTES);

  /** Packed readings, each with the number of its meter and the offset at which it ends. */
  private static final class Page {
    final Packer packed = new Packer(PAGE_BYTES);
    final int[] meters = new int[READINGS_PER_PAGE];
    final char[] ends = new char[READINGS_PER_PAGE];
    int size;
  }

  /** The readings of every meter, end to end. */
  public static final class Sorted {
    private final byte[] bytes;
    private final int[] ends;

    private Sorted(byte[] bytes, int[] ends) {
      this.bytes = bytes;
      this.ends = ends;
    }

    public byte[] bytes() {
      return bytes;
    }

    public int start(int meter) {
      return meter == 0 ? 0 : ends[meter - 1];
    }

    public int length(int meter) {
      return ends[meter] - start(meter);
    }
  }

  private final List<Page> fullPages = new ArrayList<>();
  private Page page = new Page();
  private int[] lengths = {};
  private int start;

  /** Where to pack the next reading, in 128 bytes at most. Then call {@link #end}. */
  public Packer begin() {
    if (page.size == READINGS_PER_PAGE
        || page.packed.size() >= PAGE_BYTES - LONGEST_READING_BYTES) {
      fullPages.add(page);
      page = new Page();
    }
    start = page.packed.size();
    return page.packed;
  }

  public void end(int meter) {
    if (meter >= lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * meter + 1);
    }
    lengths[meter] += page.packed.size() - start;
    page.meters[page.size] = meter;
    page.ends[page.size++] = (char) page.packed.size();
  }

  /** The memory that is taken, and that sorting will take. */
  public long bytes() {
    return (long) fullPages.size() * BYTES_PER_PAGE;
  }

  /** Sorts the readings of that many meters. The pages are spent after this. */
  public Sorted sort(int meters) {
    int[] cursors = new int[meters];
    int total = 0;
    for (int meter = 0; meter < meters; meter++) {
      cursors[meter] = total;
      total += meter < lengths.length ? lengths[meter] : 0;
    }
    byte[] bytes = new byte[total];
    fullPages.add(page);
    fullPages.forEach(full -> scatter(full, bytes, cursors));
    fullPages.clear();
    return new Sorted(bytes, cursors);
  }

  private static void scatter(Page page, byte[] target, int[] cursors) {
    byte[] source = page.packed.array();
    int from = 0;
    for (int reading = 0; reading < page.size; reading++) {
      int length = page.ends[reading] - from;
      int meter = page.meters[reading];
      System.arraycopy(source, from, target, cursors[meter], length);
      cursors[meter] += length;
      from += length;
    }
  }
}
