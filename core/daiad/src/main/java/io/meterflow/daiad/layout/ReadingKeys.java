package io.meterflow.daiad.layout;

import io.meterflow.engine.Md5;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Span;
import io.meterflow.runtime.BadInputException;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The row keys of one dataset. Time runs backwards in them, and a row holds a bucket: a span of
 * seconds that is not aligned to clock hours or days.
 */
public record ReadingKeys(Dataset dataset) {
  static final int BY_TIME_BYTES = Short.BYTES + Long.BYTES + Md5.BYTES;
  private static final long END_OF_TIME = Long.MAX_VALUE / 1000;

  /** The seconds in a bucket. Neighbouring buckets differ by this, and the newer is the smaller. */
  public int span() {
    return dataset == Dataset.READINGS ? 3600 : 86_400;
  }

  public long bucketOf(long epochSecond) {
    long reversed = END_OF_TIME - epochSecond;
    return reversed - reversed % span();
  }

  /** The buckets that overlap a span, the newest first. */
  public LongStream bucketsOf(Span span) {
    return LongStream.iterate(
        bucketOf(span.end() - 1),
        bucket -> bucket <= bucketOf(span.start()),
        bucket -> bucket + span());
  }

  int offsetOf(long epochSecond) {
    return (int) ((END_OF_TIME - epochSecond) % span());
  }

  long secondAt(long bucket, int offset) {
    return END_OF_TIME - bucket - offset;
  }

  public static int partitionOf(long epochSecond, int millis, int partitions) {
    return Math.floorMod(epochSecond * 1000 + millis, partitions);
  }

  public static byte[] byTime(int partition, long bucket, Md5 meter) {
    return meter
        .writeTo(ByteBuffer.allocate(BY_TIME_BYTES).putShort((short) partition).putLong(bucket))
        .array();
  }

  /** The key before all rows of a bucket. */
  public static byte[] byTime(int partition, long bucket) {
    return ByteBuffer.allocate(Short.BYTES + Long.BYTES)
        .putShort((short) partition)
        .putLong(bucket)
        .array();
  }

  public static byte[] byMeter(Md5 meter, long bucket) {
    return meter.writeTo(ByteBuffer.allocate(Md5.BYTES + Long.BYTES)).putLong(bucket).array();
  }

  /** The bucket of a row of the table by time, from any of its cells. */
  static long bucketByTime(Cell cell) {
    if (cell.getRowLength() != BY_TIME_BYTES) {
      throw new BadInputException(
          "The row "
              + Bytes.toHex(CellUtil.cloneRow(cell))
              + " is not a row of readings by time. Check daiad.hbase.table.input.");
    }
    return Bytes.toLong(cell.getRowArray(), cell.getRowOffset() + Short.BYTES);
  }

  static Md5 meterByTime(Cell cell) {
    return Md5.read(cell.getRowArray(), cell.getRowOffset() + Short.BYTES + Long.BYTES);
  }

  static long bucketByMeter(Cell cell) {
    return Bytes.toLong(cell.getRowArray(), cell.getRowOffset() + Md5.BYTES);
  }
}
