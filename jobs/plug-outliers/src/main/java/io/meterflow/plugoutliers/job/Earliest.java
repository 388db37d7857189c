package io.meterflow.plugoutliers.job;

import io.meterflow.plugoutliers.text.LineParser;
import io.meterflow.plugoutliers.text.PlugLines;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** Finds the {@link Origin} of some unsigned times. */
final class Earliest implements PlugLines.Listener {
  private static final long END_OF_TIME = -1;

  private static final long YEAR_2008 = 1_199_145_600;
  private static final long YEAR_2200 = 7_258_118_400L;

  private long smallest = END_OF_TIME;
  private long smallestDate = END_OF_TIME;
  private boolean dated;

  /** The origin of the first lines of a job's splits, which is right for ordered files. */
  static Origin guess(Job job, PlugFiles files) throws IOException, InterruptedException {
    RangesInputFormat format = new RangesInputFormat();
    List<FileRange> ranges =
        format.getSplits(job).stream()
            .flatMap(split -> format.ranges(job, split).stream())
            .toList();
    Earliest all = new Earliest();
    Background.map(ranges, range -> inHead(range, files, job.getConfiguration())).forEach(all::add);
    return all.origin();
  }

  private static Earliest inHead(FileRange range, PlugFiles files, Configuration conf)
      throws IOException {
    Earliest head = new Earliest();
    try (PlugLines lines = files.open(range, conf)) {
      lines.readBlock(head);
    }
    return head;
  }

  @Override
  public void load(LineParser reading) {
    note(reading.time());
  }

  void note(long time) {
    smallest = smaller(smallest, time);
    if (Long.compareUnsigned(time, Origin.EARLIEST_DATE) >= 0) {
      smallestDate = smaller(smallestDate, time);
      dated |= time >= YEAR_2008 && time < YEAR_2200;
    }
  }

  void add(Earliest other) {
    smallest = smaller(smallest, other.smallest);
    smallestDate = smaller(smallestDate, other.smallestDate);
    dated |= other.dated;
  }

  private static long smaller(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? a : b;
  }

  Origin origin() {
    return new Origin(dated ? smallestDate : smallest, dated);
  }

  Packer pack(Packer out) {
    return out.bits(smallest).bits(smallestDate).flag(dated);
  }

  static Earliest unpack(Unpacker in) {
    Earliest earliest = new Earliest();
    earliest.smallest = in.bits();
    earliest.smallestDate = in.bits();
    earliest.dated = in.flag();
    return earliest;
  }
}
