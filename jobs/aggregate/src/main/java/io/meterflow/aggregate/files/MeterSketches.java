package io.meterflow.aggregate.files;

import io.meterflow.meters.BucketTotals;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.Measure;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.results.report.MeterSketch;
import io.meterflow.results.report.ReportMeters;
import io.meterflow.results.report.Shortlist;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Brings the meters that matter most from the tasks to the report. */
final class MeterSketches implements Closeable {
  private static final Listing LISTING = new Listing("sketches");

  private final DaySet days;
  private final DaySet shown;
  private final MemberSpans shownSpans;
  private final MemberSpans spans;
  private final long now;
  private final Listing.Writer out;
  private final Shortlist<MeterSketch> shortlist;

  MeterSketches(DayRange days, Membership membership, long now, TaskAttemptContext task) {
    this.days = DaySet.of(days);
    spans = new MemberSpans(membership, days);
    this.now = now;
    shown = DaySet.of(MeterSketch.days(days));
    shownSpans = new MemberSpans(membership, MeterSketch.days(days));
    shortlist = new Shortlist<>(task.getNumReduceTasks());
    out = LISTING.writer(task);
  }

  void add(String serial, MeterPass pass, Incidents found, Function<ZoneId, HoursAndDays> totals) {
    ZoneId zone = spans.zoneOf(serial);
    HoursAndDays own = totals.apply(zone);
    BucketTotals byDay = own.days().orEmpty(Measure.TOTAL, Granularity.DAY);
    BucketTotals reported = byDay.on(days);
    double total = 0;
    for (int at = 0; at < reported.size(); at++) {
      total += reported.total(at);
    }
    int length = byDay.on(shown).size();
    shortlist.offer(
        Shortlist.Candidate.of(serial, pass, found, spans.in(zone), now, total, length),
        () -> new MeterSketch(pass, shownSpans.in(zone), own.on(shown), zone));
  }

  @Override
  public void close() throws IOException {
    try (out) {
      for (Map.Entry<Shortlist.Candidate, MeterSketch> meter : shortlist.chosen().entrySet()) {
        out.add(
            Listing.keyOf(meter.getKey().serial()),
            meter.getKey().pack(new Packer()).bytes(meter.getValue().pack()));
      }
    }
  }

  /** Chooses among those that the tasks of a finished job chose. */
  static void read(Configuration conf, Path jobOutput, ReportMeters report) throws IOException {
    Shortlist<byte[]> all = new Shortlist<>(1);
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          all.offer(Shortlist.Candidate.unpack(entry), entry::bytes);
          return true;
        });
    all.chosen().forEach((meter, sketch) -> report.add(meter.serial(), sketch));
  }
}
