package io.meterflow.aggregate.tables;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Divides a run's buckets among tasks. A task's one record is its range: the index of the first,
 * and of the one after the last.
 */
public final class BucketRanges extends InputFormat<LongWritable, LongWritable> {
  private static final String RANGES = "meterflow.internal.bucket-ranges";

  private static final String BUCKETS = "meterflow.internal.buckets";

  static void configure(Job job, int buckets, int ranges) {
    job.setInputFormatClass(BucketRanges.class);
    job.getConfiguration().setInt(BUCKETS, buckets);
    job.getConfiguration().setInt(RANGES, Math.max(1, Math.min(buckets, ranges)));
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    long buckets = job.getConfiguration().getInt(BUCKETS, 0);
    int ranges = job.getConfiguration().getInt(RANGES, 1);
    return IntStream.range(0, ranges)
        .<InputSplit>mapToObj(
            range -> new Range(range * buckets / ranges, (range + 1) * buckets / ranges))
        .toList();
  }

  @Override
  public RecordReader<LongWritable, LongWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    Range range = (Range) split;
    return new RecordReader<>() {
      private int calls;

      @Override
      public void initialize(InputSplit same, TaskAttemptContext context) {}

      @Override
      public boolean nextKeyValue() {
        return calls++ == 0;
      }

      @Override
      public LongWritable getCurrentKey() {
        return new LongWritable(range.first);
      }

      @Override
      public LongWritable getCurrentValue() {
        return new LongWritable(range.end);
      }

      @Override
      public float getProgress() {
        return calls > 1 ? 1 : 0;
      }

      @Override
      public void close() {}
    };
  }

  /** One task's range. */
  public static final class Range extends InputSplit implements Writable {
    private long first;
    private long end;

    public Range() {}

    Range(long first, long end) {
      this.first = first;
      this.end = end;
    }

    @Override
    public long getLength() {
      return end - first;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(first);
      out.writeLong(end);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      first = in.readLong();
      end = in.readLong();
    }
  }
}
