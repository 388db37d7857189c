package io.meterflow.results;

import io.meterflow.meters.Group;
import io.meterflow.meters.User;
import io.meterflow.meters.alerts.Alert;
import io.meterflow.results.report.ReportAlerts;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.runtime.output.Rows;
import io.meterflow.runtime.settings.Parsers;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Collects alerts, and writes them to alerts.csv and the report: the open ones first, and each part
 * by volume.
 */
public final class AlertList {
  public static final List<Column> COLUMNS =
      List.of(
          Column.text("kind"),
          Column.optionalText("serial"),
          Column.optionalText("user_key"),
          Column.optionalText("username"),
          Column.text("group_key"),
          Column.text("area_key"),
          Column.optionalText("since"),
          Column.optionalText("until"),
          Column.optionalNumber("volume"),
          Column.text("note"));

  /** The serial of a district's alert is empty. */
  private record Entry(Alert alert, String serial, User user, Group group, int day) {
    double volume() {
      return alert.volume().orElse(Double.NEGATIVE_INFINITY);
    }
  }

  private static final Comparator<Entry> ORDER =
      Comparator.comparing((Entry entry) -> !entry.alert.isOpen())
          .thenComparing(Comparator.comparingDouble(Entry::volume).reversed())
          .thenComparing(Entry::serial)
          .thenComparing(Entry::group, Group.OUTPUT_ORDER)
          .thenComparingLong(entry -> entry.alert.since().orElse(Long.MIN_VALUE))
          .thenComparing(entry -> entry.alert.kind());

  private final List<Entry> entries = new ArrayList<>();
  private final ReportAlerts report;

  public AlertList(ReportAlerts report) {
    this.report = report;
  }

  public void add(Group district, Alert alert) {
    add("", User.NONE, district, 0, alert);
  }

  /** The day is that on which the meter has this user and group. */
  synchronized void add(String serial, User user, Group group, int day, Alert alert) {
    entries.add(new Entry(alert, serial, user, group, day));
  }

  /** Returns the number of rows, by the name of the file. */
  public synchronized Map<String, Long> write(
      OutputFolder folder, ResultFormat format, Configuration conf) throws IOException {
    String name = format.fileName("alerts");
    entries.sort(ORDER);
    try (Rows rows = format.create(folder.draft(name), COLUMNS, conf)) {
      for (Entry entry : entries) {
        ZoneId zone = entry.group.zone();
        rows.cells(
                rows.encode(
                    Parsers.spelling(entry.alert.kind()),
                    entry.serial,
                    entry.user.key(),
                    entry.user.name(),
                    entry.group.key(),
                    entry.group.areaKey(),
                    Times.text(entry.alert.since(), zone),
                    Times.text(entry.alert.until(), zone)))
            .number(entry.alert.volume())
            .cells(rows.encode(entry.alert.note()))
            .endRow();
        report.add(entry.alert, entry.serial, entry.user, entry.group, entry.day);
      }
    }
    return Map.of(name, (long) entries.size());
  }
}
