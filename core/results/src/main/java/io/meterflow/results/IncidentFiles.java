package io.meterflow.results;

import static io.meterflow.results.Column.number;
import static io.meterflow.results.Column.optionalNumber;
import static io.meterflow.results.Column.optionalText;
import static io.meterflow.results.Column.text;
import static io.meterflow.results.Column.whole;

import io.meterflow.meters.Gap;
import io.meterflow.meters.Incidents;
import io.meterflow.meters.Leak;
import io.meterflow.meters.MemberSpans;
import io.meterflow.results.report.ReportIncidents;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Writes the files of leaks and gaps, and tells the report of them. */
public final class IncidentFiles implements Closeable {
  private static final List<Column> LEAKS =
      List.of(
          text("serial"),
          text("start"),
          text("end"),
          whole("hours"),
          number("lowest_flow"),
          number("volume"));
  private static final List<Column> GAPS =
      List.of(
          text("serial"),
          optionalText("last_seen"),
          optionalText("resumed"),
          optionalNumber("volume"));

  private final MemberSpans spans;
  private final long latestReading;
  private final ReportIncidents report;
  private final Map<String, Rows> files = new LinkedHashMap<>();
  private final @Nullable Rows leaks;
  private final Rows gaps;

  /** Silence is measured up to the latest reading of any meter, or to the span's end if earlier. */
  public IncidentFiles(
      OutputFolder folder,
      ResultFormat format,
      Configuration conf,
      MemberSpans spans,
      long latestReading,
      ReportIncidents report)
      throws IOException {
    this.spans = spans;
    this.latestReading = latestReading;
    this.report = report;
    leaks = report.hasLeaks() ? create(folder, format, "leaks", LEAKS, conf) : null;
    gaps = create(folder, format, "gaps", GAPS, conf);
  }

  private Rows create(
      OutputFolder folder,
      ResultFormat format,
      String stem,
      List<Column> columns,
      Configuration conf)
      throws IOException {
    Rows rows = format.create(folder.draft(format.fileName(stem)), columns, conf);
    files.put(format.fileName(stem), rows);
    return rows;
  }

  /** Members must come in order of serial. */
  public void write(String serial, Incidents incidents) throws IOException {
    ZoneId zone = spans.zoneOf(serial);
    if (leaks != null) {
      for (Leak leak : incidents.leaks()) {
        leaks
            .cells(leaks.encode(serial, time(leak.start(), zone), time(leak.end(), zone)))
            .whole(leak.hours())
            .number(leak.lowestFlow())
            .number(leak.volume())
            .endRow();
        report.add(serial, zone, leak);
      }
    }
    long now = Math.min(latestReading, spans.in(zone).end());
    for (Gap gap : incidents.gapsAt(now)) {
      gaps.cells(gaps.encode(serial, time(gap.lastSeen(), zone), time(gap.resumed(), zone)))
          .number(gap.volume())
          .endRow();
      report.add(serial, zone, gap, now);
    }
  }

  private static String time(OptionalLong second, ZoneId zone) {
    return second.isPresent() ? time(second.getAsLong(), zone) : "";
  }

  private static String time(long second, ZoneId zone) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        Instant.ofEpochSecond(second).atZone(zone));
  }

  /** The rows written so far, by the name of their file. */
  public Map<String, Long> rows() {
    Map<String, Long> rows = new LinkedHashMap<>();
    files.forEach((name, file) -> rows.put(name, file.rows()));
    return rows;
  }

  @Override
  public void close() throws IOException {
    try (leaks) {
      gaps.close();
    }
  }
}
