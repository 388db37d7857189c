package io.meterflow.aggregate.files;

import io.meterflow.fleet.PointReader;
import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.meters.alerts.IncidentFinder;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.results.IncidentFiles;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.job.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Finds each member's incidents in a task, and brings them to the client. */
final class MeterIncidents implements Closeable {
  private static final Listing LISTING = new Listing("incidents");

  private static final Listing SPANS = new Listing("span");

  private final Membership membership;
  private final MemberSpans spans;
  private final IncidentFinder finder;
  private final Listing.Writer out;
  private final Listing.Writer spanOut;
  private final Packer entry = new Packer();
  private final MeterSketches sketches;
  private long earliest = Span.PLAUSIBLE.end();
  private long latest;

  MeterIncidents(
      MeterPlan plan, Membership membership, PointReader points, TaskAttemptContext task) {
    latest = points.horizon().latestReading();
    this.membership = membership;
    spans = new MemberSpans(membership, plan.days());
    finder =
        new IncidentFinder(
            plan.results().alerts(points.rules()),
            points.installations(),
            DatedMembers.bulkMeters(plan.dated().values()));
    sketches = new MeterSketches(plan.days(), membership, latest, task);
    out = LISTING.writer(task);
    spanOut = SPANS.writer(task);
  }

  void add(String serial, MeterPass pass, Function<ZoneId, HoursAndDays> totals) {
    earliest = Math.min(earliest, pass.firstReading());
    latest = Math.max(latest, pass.lastReading());
    if (membership.groupsOf(serial).length > 0) {
      Incidents found =
          finder.find(serial, pass, Span.ALWAYS.start(), spans.in(spans.zoneOf(serial)));
      sketches.add(serial, pass, found, totals);
      if (found.lastSeen().isPresent() || !found.alerts().isEmpty()) {
        entry.clear();
        out.add(Listing.keyOf(serial), IncidentPacking.pack(found, entry.text(serial)));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (out;
        sketches;
        spanOut) {
      spanOut.add(new byte[1], new Packer().signed(earliest).signed(latest));
    }
  }

  /** From the earliest reading that a finished job met to the latest. */
  static Span readings(Configuration conf, Path jobOutput) throws IOException {
    List<Span> spans = new ArrayList<>();
    SPANS.read(conf, jobOutput, entry -> spans.add(new Span(entry.signed(), entry.signed())));
    return new Span(
        spans.stream().mapToLong(Span::start).min().orElseThrow(),
        spans.stream().mapToLong(Span::end).max().orElseThrow());
  }

  /** Writes what a finished job found, and the members that it did not meet. */
  static void write(Configuration conf, Path jobOutput, Membership membership, IncidentFiles files)
      throws IOException {
    Deque<String> members = new ArrayDeque<>(membership.serials().stream().sorted().toList());
    LISTING.read(
        conf,
        jobOutput,
        entry -> {
          String serial = entry.text();
          while (!members.isEmpty() && !members.getFirst().equals(serial)) {
            files.write(members.removeFirst(), Incidents.NEVER_SEEN);
          }
          members.pollFirst();
          files.write(serial, IncidentPacking.incidents(entry));
          return true;
        });
    for (String serial : members) {
      files.write(serial, Incidents.NEVER_SEEN);
    }
  }
}
