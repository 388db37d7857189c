package io.meterflow.meters;

import java.util.ArrayList;
import java.util.List;

/** A meter's totals within one block. */
public record MemberTotals(String serial, Block block, List<Slice> slices) {
  /** In place of the serial of an erased member. It loses every tie. */
  public static final String NAMELESS = "\uFFFF";

  /** In place of a serial, for amounts that add to the sums and are no member's totals. */
  public static final String CORRECTION = "\uFFFE";

  /** The totals of one measure, from index {@code from} up to {@code to}. */
  public record Slice(Measure measure, BucketTotals totals, int from, int to) {
    /** The end of some totals of consecutive buckets that start at an index. */
    int endOfRun(int start) {
      int length = to - start;
      while (totals.bucket(start + length - 1) - totals.bucket(start) >= length) {
        length /= 2;
      }
      return start + length;
    }
  }

  /** Cuts a meter's totals into blocks, and adds those to a list. */
  public static void cut(String serial, MeterTotals meter, List<MemberTotals> blocks) {
    int first = blocks.size();
    meter.forEach(
        (measure, totals) -> {
          int to;
          for (int from = 0, at = first; from < totals.size(); from = to) {
            Block block = Block.holding(totals.granularity(), totals.bucket(from));
            to = totals.indexFrom(block.bucketAt(Block.SIZE));
            while (at < blocks.size() && blocks.get(at).block.number() < block.number()) {
              at++;
            }
            if (at == blocks.size() || blocks.get(at).block.number() > block.number()) {
              blocks.add(at, new MemberTotals(serial, block, new ArrayList<>(1)));
            }
            blocks.get(at).slices.add(new Slice(measure, totals, from, to));
          }
        });
  }
}
