package io.meterflow.plugoutliers.job;

import io.meterflow.plugoutliers.median.HourlyCounts;
import io.meterflow.plugoutliers.text.LineParser;
import io.meterflow.plugoutliers.text.PlugLines;
import io.meterflow.plugoutliers.text.Verdict;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Engine;
import io.meterflow.runtime.job.MapProgress;
import io.meterflow.runtime.job.TaskFaults;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Reads ranges of files, and sends each plug's counts per load for each hour. */
final class CountingMapper extends Mapper<FileRange, NullWritable, BytesWritable, BytesWritable> {

  private static final long LARGEST_BUFFER = 128L << 20;

  /** A merge holds a record of each of its files. */
  private static final int LARGEST_RECORD = 1 << 16;

  private final Packer packer = new Packer();

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    TaskFaults.report(task, () -> count(task));
  }

  private void count(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    PlugFiles files = PlugFiles.CACHED.load(conf);
    Origin origin = Origin.of(conf);
    long bound = Math.min(LARGEST_BUFFER, Engine.taskHeapBytes(conf) / 4);
    HourlyCounts counts = new HourlyCounts(origin.time());
    try (RangeNotes notes = new RangeNotes(task)) {
      while (task.nextKeyValue()) {
        RangeListener listener =
            new RangeListener(task.getCurrentKey(), origin.time(), counts, notes);
        try (PlugLines lines = files.open(listener.range, conf)) {
          lines.rejectLoadsBefore(origin.earliestAccepted());
          for (int bytes; (bytes = lines.readBlock(listener)) > 0; ) {
            MapProgress.advance(task, bytes);
            if (counts.bytes() > bound) {
              send(counts, task);
            }
          }
          notes.ended(listener.range, lines.lines(), listener.earliest);
          task.getCounter(LineCount.READ).increment(lines.lines());
          task.getCounter(LineCount.WORK).increment(lines.workLines());
          task.getCounter(LineCount.BLANK).increment(lines.blankLines());
          task.getCounter(LineCount.REJECTED).increment(listener.rejected);
        }
      }
    }
    send(counts, task);
  }

  private void send(HourlyCounts counts, Context task) throws IOException, InterruptedException {
    counts.drain(
        (key, loads) -> {
          BytesWritable plug = new BytesWritable(key.toBytes());
          packer.clear();
          loads.forEach(
              (load, count) -> {
                if (packer.size() > LARGEST_RECORD) {
                  task.write(plug, packer.asWritable());
                  packer.clear();
                }
                packer.count(load).count(count);
              });
          task.write(plug, packer.asWritable());
        });
  }

  private static final class RangeListener implements PlugLines.Listener {
    private final FileRange range;
    private final long origin;
    private final HourlyCounts counts;
    private final RangeNotes notes;
    private final Earliest earliest = new Earliest();
    private long previous;
    private boolean any;
    private boolean originIsWrong;
    private long rejected;

    RangeListener(FileRange range, long origin, HourlyCounts counts, RangeNotes notes) {
      this.range = range;
      this.origin = origin;
      this.counts = counts;
      this.notes = notes;
    }

    @Override
    public void load(LineParser reading) {
      long time = reading.time();
      if (time != previous || !any) {
        earliest.note(time);
        originIsWrong |= Long.compareUnsigned(time, origin) < 0;
        previous = time;
        any = true;
      }
      // Once the origin has proved wrong, the job is only good for finding the right one.
      if (!originIsWrong) {
        counts.add(time, reading.house(), reading.plug(), reading.load());
      }
    }

    @Override
    public void rejected(long line, Verdict verdict, String reason, String text) {
      rejected++;
      notes.rejected(range, line, verdict, reason, text);
    }
  }
}
