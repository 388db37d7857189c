package io.meterflow.meters;

import java.util.function.Consumer;

/** A meter's totals within one block: those from index {@code from} up to {@code to}. */
public record MemberTotals(String serial, Block block, BucketTotals totals, int from, int to) {

  /** Cuts the totals of the buckets that overlap some days into blocks. */
  public static void cut(
      String serial, BucketTotals totals, DayRange days, Consumer<MemberTotals> blocks) {
    Granularity granularity = totals.granularity();
    int from = totals.indexFrom(days.firstBucket(granularity));
    int end = totals.indexFrom(days.lastBucket(granularity) + 1);
    while (from < end) {
      Block block = Block.holding(granularity, totals.bucket(from));
      int to = Math.min(end, totals.indexFrom(block.bucketAt(Block.SIZE)));
      blocks.accept(new MemberTotals(serial, block, totals, from, to));
      from = to;
    }
  }

  public int size() {
    return to - from;
  }
}
