package io.meterflow.export;

import static java.util.Objects.requireNonNull;

import io.meterflow.meters.DatedMembers;
import io.meterflow.meters.Membership;
import io.meterflow.meters.alerts.AlertRules;
import io.meterflow.meters.alerts.IncidentFinder;
import io.meterflow.results.AlertList;
import io.meterflow.results.IncidentFiles;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.output.OutputFolder;
import io.meterflow.tables.Tables;
import io.meterflow.tables.store.Store;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Writes an export's files about single meters, which come from the store and not from the table of
 * aggregates. Exports of several days can share one while the store's lock is held.
 */
public final class MeterExport {
  private @Nullable StoredReadings readings;

  /** Returns whether the store has what those files need. */
  boolean open(Tables hbase, Membership membership, ExportRequest request, Configuration conf)
      throws IOException, InterruptedException {
    if (readings == null) {
      readings = StoredReadings.find(Store.open(hbase), membership, request, conf).orElse(null);
    }
    return isOpen();
  }

  boolean isOpen() {
    return readings != null;
  }

  /** The last day on which silences are estimated. */
  int horizon(ZoneId zone) {
    return requireNonNull(readings).horizon(zone);
  }

  /** Writes the members' own days and hours, if they are wanted. Returns the rows of each file. */
  Map<String, Long> writeTotals(
      Membership membership, ExportRequest request, OutputFolder folder, Configuration conf)
      throws IOException, InterruptedException {
    return StoredMeterTotals.write(requireNonNull(readings), membership, request, folder, conf);
  }

  /** Writes leaks, gaps and alerts. Returns the rows of each file. */
  Map<String, Long> writeIncidents(
      Export.Members members,
      ExportRequest request,
      ReportPage page,
      AlertList alerts,
      OutputFolder folder,
      Configuration conf,
      Console console)
      throws IOException, InterruptedException {
    StoredReadings stored = requireNonNull(readings);
    Membership membership = members.groups();
    AlertRules rules = ResultSettings.from(request.settings()).alerts(stored.rules());
    Map<String, Long> rows = new LinkedHashMap<>();
    StoredSketches sketches = new StoredSketches(stored, membership, request.days());
    try (IncidentFiles files =
        new IncidentFiles(
            folder,
            request.format(),
            conf,
            new IncidentFiles.Owners(membership, members.users(), stored.meters(), request.days()),
            stored.latestReading(),
            rules,
            alerts)) {
      IncidentFinder finder =
          new IncidentFinder(
              rules, stored.meters(), DatedMembers.bulkMeters(members.dated().values()));
      new StoredIncidents(stored, membership, request.days(), finder, sketches).write(files);
      rows.putAll(files.rows());
    }
    page.meters()
        .describe(
            stored.rules(),
            stored.known(),
            request.holidays().map(file -> List.of("--holidays", file)).orElse(List.of()),
            request.settings());
    sketches.addTo(page.meters());
    rows.putAll(alerts.write(folder, request.format(), conf));

    stored.warnOfUnreadDays(request.days(), console);
    return rows;
  }
}
