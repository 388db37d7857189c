package io.meterflow.runtime.job;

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
 * Divides the numbers from 0 up to some count among map tasks. A task's one record is its range:
 * the first number, and the one after the last.
 */
public final class IndexRanges extends InputFormat<LongWritable, LongWritable> {
  private static final String RANGES = "meterflow.internal.index-ranges";

  private static final String COUNT = "meterflow.internal.indexes";

  public static void configure(Job job, long count, int ranges) {
    job.setInputFormatClass(IndexRanges.class);
    job.getConfiguration().setLong(COUNT, count);
    job.getConfiguration().setLong(RANGES, Math.max(1, Math.min(count, ranges)));
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    long count = job.getConfiguration().getLong(COUNT, 0);
    int ranges = job.getConfiguration().getInt(RANGES, 1);
    return IntStream.range(0, ranges)
        .<InputSplit>mapToObj(
            range -> new Range(range * count / ranges, (range + 1) * count / ranges))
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
