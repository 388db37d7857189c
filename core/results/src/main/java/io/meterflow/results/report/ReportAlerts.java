package io.meterflow.results.report;

import io.meterflow.meters.Group;
import io.meterflow.meters.User;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.runtime.settings.Parsers;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts on the page. All are counted, also those that find no room. */
public final class ReportAlerts {
  private final ReportGroups groups;
  private final ReportMeters meters;
  private final List<Group> byPlace;
  private final List<Share.Item> rows = new ArrayList<>();
  private final Map<String, Integer> openByKind = new TreeMap<>();
  private final double[] openByPlace;
  private final double[] allByPlace;

  ReportAlerts(ReportGroups groups, ReportMeters meters) {
    this.meters = meters;
    this.groups = groups;
    byPlace = groups.byPlace();
    openByPlace = new double[byPlace.size()];
    allByPlace = new double[byPlace.size()];
  }

  /**
   * Adds the next row of alerts.csv. A district's has no serial.
   *
   * @param day that on which it is the alert of the meter's groups
   */
  public void add(Alert alert, String serial, User user, Group group, int day) {
    List<Integer> places =
        serial.isEmpty()
            ? Stream.of(byPlace.indexOf(group)).filter(place -> place >= 0).toList()
            : groups.placesOf(serial, day);
    String kind = Parsers.spelling(alert.kind());
    openByKind.merge(kind, alert.isOpen() ? 1 : 0, Integer::sum);
    for (int place : places) {
      allByPlace[place]++;
      openByPlace[place] += alert.isOpen() ? 1 : 0;
    }
    rows.add(
        () ->
            Arrays.asList(
                kind,
                serial,
                PageJson.clip(
                    serial.isEmpty() ? (group.key() + " " + group.areaKey()).strip() : user.name()),
                places,
                local(alert.since(), group.zone()),
                local(alert.until(), group.zone()),
                seconds(alert, group.zone()),
                alert.volume().orElse(Double.NaN),
                alert.note()));
  }

  private long seconds(Alert alert, ZoneId zone) {
    long end = alert.until().orElseGet(() -> meters.now(zone));
    return end - alert.since().orElse(end);
  }

  private static @Nullable Long local(OptionalLong time, ZoneId zone) {
    return time.isPresent() ? PageJson.local(time.getAsLong(), zone) : null;
  }

  Stream<Share.Item> items() {
    return rows.stream();
  }

  Map<String, Object> counts() {
    return Map.of(
        "count", rows.size(),
        "openByKind", openByKind,
        "openByPlace", openByPlace,
        "allByPlace", allByPlace);
  }
}
