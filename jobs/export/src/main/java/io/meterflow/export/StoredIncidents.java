package io.meterflow.export;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.PointHistory;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.meters.alerts.IncidentFinder;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.pass.MeterPass;
import io.meterflow.results.IncidentFiles;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the members' incidents in the stored readings. */
final class StoredIncidents {
  private static final int GROWTH = 4;

  /** It is enough for a meter that has no trouble. */
  private static final long FIRST_LOOK_BACK = Duration.ofHours(44).toSeconds();

  private final StoredReadings readings;
  private final Membership membership;
  private final MemberSpans spans;
  private final IncidentFinder finder;
  private final StoredSketches sketches;

  StoredIncidents(
      StoredReadings readings,
      Membership membership,
      DayRange days,
      IncidentFinder finder,
      StoredSketches sketches) {
    this.sketches = sketches;
    this.readings = readings;
    this.membership = membership;
    spans = new MemberSpans(membership, days);
    this.finder = finder;
  }

  void write(IncidentFiles files) throws IOException, InterruptedException {
    MeterBatches batches = new MeterBatches(Runtime.getRuntime().maxMemory());
    SortedMap<String, Incidents> found = new TreeMap<>();
    for (Map.Entry<Md5, String> member : inStoreOrder(membership.serials()).entrySet()) {
      if (member.getValue().startsWith(Membership.PLACEHOLDER)) {
        continue;
      }
      ZoneId zone = spans.zoneOf(member.getValue());
      Span span = spans.in(zone);
      PointHistory history =
          readings.history(
              member.getValue(),
              zone,
              new Span(span.start() - FIRST_LOOK_BACK, span.end()).utcDays());
      batches.add(
          history.histories(),
          0,
          () ->
              found.put(
                  member.getValue(),
                  find(member.getValue(), history, span, readings.firstDay(zone))));
    }
    batches.finish();
    for (Map.Entry<String, Incidents> member : found.entrySet()) {
      files.write(member.getKey(), member.getValue());
    }
  }

  /** In this order, a batch of meters is one stretch of the store. */
  static SortedMap<Md5, String> inStoreOrder(List<String> serials) {
    return serials.stream()
        .collect(Collectors.toMap(Md5::of, serial -> serial, (one, other) -> one, TreeMap::new));
  }

  /** A trouble may have begun on any earlier day. */
  private Incidents find(String point, PointHistory history, Span span, int firstStoredDay) {
    for (long back = FIRST_LOOK_BACK; ; back *= GROWTH) {
      Span read = new Span(span.start() - back, span.end());
      boolean all = Span.utcDayOf(read.start()) < firstStoredDay;
      MeterPass pass = readings.forDifferences(history, read);
      Incidents found = finder.find(point, pass, all ? Span.ALWAYS.start() : read.start(), span);
      if (all || !finder.needsEarlierReadings()) {
        sketches.offer(point, pass, found);
        return found;
      }
    }
  }
}
