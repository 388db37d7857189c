package io.meterflow.results;

import static io.meterflow.results.Column.number;
import static io.meterflow.results.Column.optionalNumber;
import static io.meterflow.results.Column.optionalText;
import static io.meterflow.results.Column.text;
import static io.meterflow.results.Column.whole;

import io.meterflow.meters.DayRange;
import io.meterflow.meters.DaySet;
import io.meterflow.meters.Group;
import io.meterflow.meters.MemberSpans;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.meters.Users;
import io.meterflow.meters.ZoneClock;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.meters.alerts.AlertRules;
import io.meterflow.meters.alerts.Gap;
import io.meterflow.meters.alerts.Incidents;
import io.meterflow.meters.alerts.Leak;
import io.meterflow.meters.points.Installations;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Writes the files of leaks and gaps, and tells the list of alerts. */
public final class IncidentFiles implements Closeable {
  /** Whose the meters are, and the days that the files are about. */
  public record Owners(Membership groups, Users users, Installations meters, DayRange days) {}

  private record Owner(Group group, int day) {}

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

  private final Owners owners;
  private final AlertList alerts;
  private final Map<ZoneId, ZoneClock> clocks = new HashMap<>();
  private final MemberSpans spans;
  private final long latestReading;
  private final Map<String, Rows> files = new LinkedHashMap<>();
  private final @Nullable Rows leaks;
  private final Rows gaps;

  /** Silence is measured up to the latest reading of any meter, or to the span's end if earlier. */
  public IncidentFiles(
      OutputFolder folder,
      ResultFormat format,
      Configuration conf,
      Owners owners,
      long latestReading,
      AlertRules rules,
      AlertList alerts)
      throws IOException {
    this.owners = owners;
    this.alerts = alerts;
    spans = new MemberSpans(owners.groups, owners.days);
    this.latestReading = latestReading;
    leaks = rules.leakHours() > 0 ? create(folder, format, "leaks", LEAKS, conf) : null;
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
    long now = Math.min(latestReading, spans.in(zone).end());
    for (Leak leak : incidents.leaks()) {
      if (leaks != null
          && groupOf(serial, OptionalLong.of(leak.start()), OptionalLong.of(leak.end()), now)
              .isPresent()) {
        leaks
            .cells(
                leaks.encode(serial, Times.text(leak.start(), zone), Times.text(leak.end(), zone)))
            .whole(leak.hours())
            .number(leak.lowestFlow())
            .number(leak.volume())
            .endRow();
      }
    }
    for (Gap gap : incidents.gapsAt(now)) {
      if (isDue(serial, gap, now) && addAlert(serial, Alert.of(gap), now)) {
        gaps.cells(
                gaps.encode(
                    serial, Times.text(gap.lastSeen(), zone), Times.text(gap.resumed(), zone)))
            .number(gap.volume())
            .endRow();
      }
    }
    for (Alert alert : incidents.alerts()) {
      // What a removed meter still sends is a fault of the meters file, which stays open.
      boolean over =
          alert.isOpen() && alert.kind() != Alert.Kind.IMPLAUSIBLE && !hasMeter(serial, now);
      Alert shown = over ? alert.endedAt(incidents.lastSeen().orElseThrow()) : alert;
      if (shown.lastsUntil(spans.in(zone).start())) {
        addAlert(serial, shown, now);
      }
    }
  }

  /** A point is not silent while it has no meter. */
  private boolean isDue(String point, Gap gap, long now) {
    if (gap.resumed().isEmpty()) {
      return hasMeter(point, now);
    }
    Span silence = new Span(gap.lastSeen().orElseThrow(), gap.resumed().getAsLong());
    long fitted = owners.meters().fittedSeconds(point, silence);
    return fitted >= silence.seconds() || fitted > Duration.ofDays(1).toSeconds();
  }

  private boolean hasMeter(String point, long now) {
    return owners.meters().fittedSeconds(point, new Span(now - 1, now + 1)) > 1;
  }

  /** Returns whether the meter was in any group then. */
  private boolean addAlert(String serial, Alert alert, long now) {
    Optional<Owner> owner = groupOf(serial, alert.since(), alert.until(), now);
    owner.ifPresent(
        found ->
            alerts.add(
                serial,
                owners.users().timeline(serial).on(found.day).orElseThrow(),
                found.group,
                found.day,
                alert));
    return owner.isPresent();
  }

  /** The first of a meter's groups on the last day of a trouble on which it was in any. */
  private Optional<Owner> groupOf(String serial, OptionalLong since, OptionalLong until, long now) {
    ZoneClock clock = clocks.computeIfAbsent(spans.zoneOf(serial), ZoneClock::new);
    int last = clock.dayOf(until.orElse(now) - 1);
    DaySet days =
        DaySet.of(until.isEmpty() ? last : Math.min(last, clock.dayOf(since.orElseThrow())), last);
    Owner best = null;
    for (int group : IntStream.of(owners.groups().groupsOf(serial)).sorted().toArray()) {
      DaySet own = owners.groups().rolesOf(serial, group).days().and(days);
      if (!own.isEmpty() && (best == null || own.last() > best.day)) {
        best = new Owner(owners.groups().groups().get(group), own.last());
      }
    }
    return Optional.ofNullable(best);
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
