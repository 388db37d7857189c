package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Granularity;
import io.meterflow.meters.HoursAndDays;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.results.report.MeterSketch;
import io.meterflow.results.report.ReportMeters;
import io.meterflow.results.report.Shortlist;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Picks the members that matter most, and then reads their days from the store for the report. */
final class StoredSketches {
  private final StoredReadings readings;
  private final MemberSpans spans;
  private final DayRange shown;
  private final Shortlist<String> shortlist = new Shortlist<>(1);

  StoredSketches(StoredReadings readings, Membership membership, DayRange days) {
    this.readings = readings;
    spans = new MemberSpans(membership, days);
    DayRange wanted = MeterSketch.days(days);
    int last =
        Math.min(wanted.lastBucket(Granularity.DAY), Span.utcDayOf(readings.latestReading()) + 1);
    int first =
        Math.max(wanted.firstBucket(Granularity.DAY), Span.utcDayOf(readings.known().start()) - 1);
    shown = DayRange.of(Math.min(first, last), last);
  }

  /** The pass is the one in which the member's incidents were found. */
  void offer(String point, MeterPass pass, Incidents found) {
    if (pass.isEmpty()) {
      return;
    }
    Span span = spans.in(spans.zoneOf(point));
    Series used = pass.differences();
    double total = 0;
    for (int at = used.indexFrom(span.start()), end = used.indexFrom(span.end()); at < end; at++) {
      total += Double.isNaN(used.difference(at)) ? 0 : used.difference(at);
    }
    shortlist.offer(
        Shortlist.Candidate.of(
            point, pass, found, span, readings.latestReading(), total, DaySet.of(shown).size()),
        () -> point);
  }

  void addTo(ReportMeters report) throws IOException, InterruptedException {
    List<String> chosen = List.copyOf(shortlist.chosen().values());
    DaySet days = DaySet.of(shown);
    Map<String, byte[]> sketches = new HashMap<>();
    MeterBatches batches = new MeterBatches(Runtime.getRuntime().maxMemory());
    for (String point : StoredIncidents.inStoreOrder(chosen).values()) {
      ZoneId zone = spans.zoneOf(point);
      PointHistory history = readings.history(point, zone, days);
      batches.add(history.histories(), 0, () -> sketches.put(point, sketch(history, zone).pack()));
    }
    batches.finish();
    chosen.forEach(point -> report.add(point, requireNonNull(sketches.get(point))));
  }

  /** The values may be too many to hold together, so findings are those of the latest days. */
  private MeterSketch sketch(PointHistory history, ZoneId zone) {
    DaySet days = DaySet.of(shown);
    List<DayRange> pieces = history.pieces(days);
    HoursAndDays totals = readings.totals(history, days, zone);
    Span latest = Span.of(pieces.get(pieces.size() - 1), zone);
    return new MeterSketch(readings.forDifferences(history, latest), latest, totals, zone);
  }
}
