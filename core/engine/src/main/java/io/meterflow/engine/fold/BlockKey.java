package io.meterflow.engine.fold;

import io.meterflow.meters.Block;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Granularity;

/** One block of one group's statistics. As a long it sorts in the order of the output. */
public record BlockKey(Dataset dataset, int group, Block block) {
  private static final int NUMBER_BITS = 24;
  private static final int GRANULARITY_BITS = 4;
  private static final int GROUP_SHIFT = NUMBER_BITS + GRANULARITY_BITS;
  private static final int DATASET_SHIFT = GROUP_SHIFT + Integer.SIZE;

  /** Blocks before 1970 have negative numbers. */
  private static final int NUMBER_BIAS = 1 << (NUMBER_BITS - 1);

  static long encode(Dataset dataset, int group, Block block) {
    return ((long) dataset.ordinal() << DATASET_SHIFT)
        | ((long) group << GROUP_SHIFT)
        | ((long) block.granularity().ordinal() << NUMBER_BITS)
        | (block.number() + NUMBER_BIAS);
  }

  public static BlockKey decode(long key) {
    Granularity granularity =
        Granularity.ALL.get((int) (key >> NUMBER_BITS) & ((1 << GRANULARITY_BITS) - 1));
    Block block = new Block(granularity, ((int) key & ((1 << NUMBER_BITS) - 1)) - NUMBER_BIAS);
    return new BlockKey(Dataset.ALL.get((int) (key >> DATASET_SHIFT)), groupOf(key), block);
  }

  public static int groupOf(long key) {
    return (int) (key >> GROUP_SHIFT);
  }
}
