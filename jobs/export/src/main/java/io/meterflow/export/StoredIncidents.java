package io.meterflow.export;

import io.meterflow.engine.Md5;
import io.meterflow.engine.history.MeterBatches;
import io.meterflow.engine.history.MeterHistory;
import io.meterflow.meters.DayRange;
import io.meterflow.meters.IncidentFinder;
import io.meterflow.meters.Incidents;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Series;
import io.meterflow.meters.Span;
import io.meterflow.results.IncidentFiles;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the members' leaks and gaps in the stored readings. */
final class StoredIncidents {
  private static final int GROWTH = 4;

  private final StoredReadings readings;
  private final Membership membership;
  private final MemberSpans spans;
  private final IncidentFinder finder;

  StoredIncidents(StoredReadings readings, Membership membership, DayRange days, int leakHours) {
    this.readings = readings;
    this.membership = membership;
    spans = new MemberSpans(membership, days);
    finder = new IncidentFinder(leakHours);
  }

  void write(IncidentFiles files) throws IOException, InterruptedException {
    MeterBatches batches = new MeterBatches(Runtime.getRuntime().maxMemory());
    SortedMap<String, Incidents> found = new TreeMap<>();
    for (Map.Entry<Md5, String> member : inStoreOrder(membership.serials()).entrySet()) {
      ZoneId zone = spans.zoneOf(member.getValue());
      Span span = spans.in(zone);
      MeterHistory history = readings.history(member.getKey(), zone, span.utcDays());
      batches.add(
          List.of(history),
          0,
          () -> found.put(member.getValue(), find(history, span, readings.firstDay(zone))));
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

  /** A leak or a gap may have begun on any earlier day. */
  private Incidents find(MeterHistory history, Span span, int firstStoredDay) {
    for (long back = Duration.ofDays(1).toSeconds(); ; back *= GROWTH) {
      Span read = new Span(span.start() - back, span.end());
      Series consumption = readings.differences(history, read);
      if (Span.utcDayOf(read.start()) < firstStoredDay
          || !finder.needsEarlierReadings(consumption, span)) {
        return finder.find(consumption, span);
      }
    }
  }
}
