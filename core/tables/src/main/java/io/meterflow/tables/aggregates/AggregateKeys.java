package io.meterflow.tables.aggregates;

import io.meterflow.engine.Md5;
import io.meterflow.engine.plan.Roster;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Group;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The row keys of one group: its digest, the granularity from 1, and the bucket's start as the
 * number yyyyMMddHH.
 */
public record AggregateKeys(Md5 digest) {
  private static final int REGIONS = 4;
  public static final int BYTES = Md5.BYTES + 1 + Long.BYTES;

  public static AggregateKeys of(Group group) {
    return new AggregateKeys(Roster.keyOf(group));
  }

  public byte[] row(Granularity granularity, int bucket) {
    LocalDateTime start = granularity.startOf(bucket);
    long label =
        ((start.getYear() * 100L + start.getMonthValue()) * 100 + start.getDayOfMonth()) * 100
            + start.getHour();
    return digest
        .writeTo(ByteBuffer.allocate(BYTES))
        .put((byte) (granularity.ordinal() + 1))
        .putLong(label)
        .array();
  }

  public static Granularity granularityOf(byte[] row) {
    return Granularity.ALL.get(row[Md5.BYTES] - 1);
  }

  public static int bucketOf(byte[] row) {
    long label = Bytes.toLong(row, Md5.BYTES + 1);
    LocalDate day =
        LocalDate.of(
            (int) (label / 1_000_000), (int) (label / 10_000 % 100), (int) (label / 100 % 100));
    return granularityOf(row).firstBucketOf((int) day.toEpochDay()) + (int) (label % 100);
  }

  /** Where a new table of aggregates is split. */
  public static List<byte[]> splits() {
    return Md5.splits(REGIONS);
  }
}
