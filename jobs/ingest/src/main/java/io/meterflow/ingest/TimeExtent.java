package io.meterflow.ingest;

import io.meterflow.meters.MeterSeries;
import io.meterflow.meters.Span;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The span of the input's readings, which tells where to split a new table by time. */
final class TimeExtent implements Closeable {
  private static final Listing LISTING = new Listing("extent");

  private final Listing.Writer out;
  private final LongSummaryStatistics times = new LongSummaryStatistics();

  TimeExtent(TaskAttemptContext task) {
    out = LISTING.writer(task);
  }

  void add(MeterSeries series) {
    times.accept(series.time(0));
    times.accept(series.time(series.size() - 1));
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (times.getCount() > 0) {
        out.add(new byte[1], new Packer().signed(times.getMin()).signed(times.getMax()));
      }
    }
  }

  static Optional<Span> read(Configuration conf, Path jobOutput) throws IOException {
    LongSummaryStatistics all = new LongSummaryStatistics();
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          all.accept(entry.signed());
          all.accept(entry.signed());
          return true;
        });
    return all.getCount() == 0
        ? Optional.empty()
        : Optional.of(new Span(all.getMin(), all.getMax() + 1));
  }
}
