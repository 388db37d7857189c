package io.meterflow.aggregate.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.Series;
import io.meterflow.meters.ZoneClock;
import io.meterflow.results.Column;
import io.meterflow.results.ResultFormat;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Each meter's consumption per day, for the file meter-days. */
final class MeterDays implements Closeable {
  static final String NAME = "meter-days";
  private static final List<Column> COLUMNS =
      List.of(Column.text("serial"), Column.text("day"), Column.number("total"));
  private static final Listing LISTING = new Listing(NAME);

  private final DayRange range;
  private final @Nullable ZoneClock clock;
  private final Listing.Writer out;
  private final Packer entry = new Packer();

  MeterDays(MeterPlan plan, TaskAttemptContext task) {
    range = plan.days();
    clock = plan.meterDays().map(ZoneClock::new).orElse(null);
    out = LISTING.writer(task);
  }

  void add(Dataset dataset, String serial, Series series) {
    if (clock == null || dataset != Dataset.READINGS) {
      return;
    }
    BucketTotals days = BucketTotals.hoursOf(series, clock).rollUp(Granularity.DAY);
    entry.clear();
    entry.text(serial);
    int end = days.indexFrom(range.lastBucket(Granularity.DAY) + 1);
    for (int index = days.indexFrom(range.firstBucket(Granularity.DAY)); index < end; index++) {
      entry.signed(days.bucket(index)).real(days.total(index));
    }
    out.add(serial.getBytes(UTF_8), entry);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Writes the file from a finished job's output, and returns the number of its rows. */
  static long write(Configuration conf, Path jobOutput, ResultFormat format, Path file)
      throws IOException {
    try (Rows rows = format.create(file, COLUMNS, conf)) {
      Map<Long, Rows.Cells> labels = new HashMap<>();
      LISTING.read(
          conf,
          jobOutput,
          entry -> {
            Rows.Cells serial = rows.encode(entry.text());
            while (entry.hasMore()) {
              rows.cells(serial)
                  .cells(
                      labels.computeIfAbsent(
                          entry.signed(), day -> rows.encode(LocalDate.ofEpochDay(day).toString())))
                  .number(entry.real())
                  .endRow();
            }
            return true;
          });
      return rows.rows();
    }
  }
}
