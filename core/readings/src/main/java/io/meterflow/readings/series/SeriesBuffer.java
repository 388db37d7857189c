package io.meterflow.readings.series;

import io.meterflow.readings.layout.Readings;
import io.meterflow.runtime.Packer;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/**
 * Collects readings until it is full, and then gives them meter by meter. They are packed in the
 * order in which they come and sorted once, since appending to a buffer per meter would miss the
 * processor's cache on every line.
 */
public final class SeriesBuffer {
  private static final int PAGE_BYTES = 1 << 16;
  private static final int BYTES_PER_METER = 150;

  /** Packed readings, each with the number of its meter and the offset at which it ends. */
  private static final class Page {
    static final int READINGS = PAGE_BYTES / 12;

    final Packer packed = new Packer(PAGE_BYTES);
    final int[] meters = new int[READINGS];
    final char[] ends = new char[READINGS];
    int size;

    boolean isFull() {
      return size == READINGS
          || packed.size() >= PAGE_BYTES - 2 * PackedSeries.LONGEST_READING_BYTES;
    }
  }

  /** What a page takes, with its copy in the sorted bytes. */
  private static final int BYTES_PER_PAGE =
      2 * PAGE_BYTES + Page.READINGS * (Integer.BYTES + Character.BYTES);

  /** The series of every meter, end to end. */
  public static final class Sorted {
    private final SerialNumbers serials;
    private final byte[] bytes;
    private final int[] ends;
    private int meter = -1;

    private Sorted(SerialNumbers serials, byte[] bytes, int[] ends) {
      this.serials = serials;
      this.bytes = bytes;
      this.ends = ends;
    }

    /** Sets the next meter's serial and packed series, if there is one. */
    public boolean next(Text serial, BytesWritable series) {
      if (meter + 1 == ends.length) {
        return false;
      }
      int start = meter < 0 ? 0 : ends[meter];
      meter++;
      serial.set(serials.serial(meter));
      series.set(bytes, start, ends[meter] - start);
      return true;
    }
  }

  private final long capacityBytes;
  private final List<Page> fullPages = new ArrayList<>();
  private final SerialNumbers serials = new SerialNumbers();
  private Page page = new Page();
  private long[] state = {};
  private int[] lengths = {};

  public SeriesBuffer(long capacityBytes) {
    this.capacityBytes = Math.min(capacityBytes, Integer.MAX_VALUE);
  }

  /** Adds a reading. Each piece of a task has a number of its own, from 1. */
  public void add(Readings reading, PieceId piece, int pieceNumber) {
    int meter = serials.numberOf(reading);
    if (meter == lengths.length) {
      lengths = IntArrays.grow(lengths, meter + 1);
      state = LongArrays.ensureCapacity(state, lengths.length * PackedSeries.STATE_LONGS);
    }
    if (page.isFull()) {
      fullPages.add(page);
      page = new Page();
    }
    int start = page.packed.size();
    PackedSeries.pack(
        reading, piece, pieceNumber, state, meter * PackedSeries.STATE_LONGS, page.packed);
    lengths[meter] += page.packed.size() - start;
    page.meters[page.size] = meter;
    page.ends[page.size++] = (char) page.packed.size();
  }

  public boolean isFull() {
    return (long) fullPages.size() * BYTES_PER_PAGE + (long) serials.size() * BYTES_PER_METER
        >= capacityBytes;
  }

  /** Sorts what was collected. The buffer is spent after this. */
  public Sorted sort() {
    int[] cursors = new int[serials.size()];
    int total = 0;
    for (int meter = 0; meter < cursors.length; meter++) {
      cursors[meter] = total;
      total += lengths[meter];
    }
    byte[] bytes = new byte[total];
    fullPages.add(page);
    fullPages.forEach(full -> scatter(full, bytes, cursors));
    fullPages.clear();
    return new Sorted(serials, bytes, cursors);
  }

  private static void scatter(Page page, byte[] target, int[] cursors) {
    byte[] source = page.packed.array();
    int start = 0;
    for (int reading = 0; reading < page.size; reading++) {
      int length = page.ends[reading] - start;
      int meter = page.meters[reading];
      System.arraycopy(source, start, target, cursors[meter], length);
      cursors[meter] += length;
      start += length;
    }
  }
}
