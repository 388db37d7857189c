package io.meterflow.meters;

/**
 * A run of consecutive buckets. Statistics are kept a block at a time, which bounds their memory.
 */
public record Block(Granularity granularity, int number) {
  private static final int SIZE_BITS = 9;
  public static final int SIZE = 1 << SIZE_BITS;

  public static Block holding(Granularity granularity, int bucket) {
    return new Block(granularity, bucket >> SIZE_BITS);
  }

  /** A bucket's place within its block. */
  public static int slotOf(int bucket) {
    return bucket & (SIZE - 1);
  }

  public int bucketAt(int slot) {
    return (number << SIZE_BITS) + slot;
  }
}
