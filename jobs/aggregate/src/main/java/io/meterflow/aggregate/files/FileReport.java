package io.meterflow.aggregate.files;

import static java.util.Objects.requireNonNull;

import io.meterflow.fleet.FileFleet;
import io.meterflow.meters.Dataset;
import io.meterflow.meters.Membership;
import io.meterflow.meters.Span;
import io.meterflow.readings.members.MemberFiles;
import io.meterflow.results.AlertList;
import io.meterflow.results.IncidentFiles;
import io.meterflow.results.ResultSettings;
import io.meterflow.results.report.ReportPage;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.output.OutputFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The report of a run on files, and the files of incidents, which it shows too. */
final class FileReport {
  private final FileRequest request;
  private final FileFleet fleet;
  private final FileFleet.Read read;
  private final OutputFolder folder;
  private final Configuration conf;
  private final Membership membership;
  private final ResultSettings settings;
  private final Dataset shown;
  private final ReportPage page;
  private final AlertList alerts;

  FileReport(
      FileRequest request,
      FileFleet fleet,
      FileFleet.Read read,
      OutputFolder folder,
      Configuration conf) {
    this.request = request;
    this.fleet = fleet;
    this.read = read;
    this.folder = folder;
    this.conf = conf;
    membership = fleet.master().membership(fleet.zone());
    settings = ResultSettings.from(request.settings());
    shown = Collections.min(fleet.input().datasets());
    page =
        new ReportPage(
            shown,
            request.days(),
            membership.counted(read.points(shown)),
            fleet.master().users(),
            settings);
    alerts = new AlertList(page.alerts());
  }

  /** Takes the bands that lie beside some files of forecasts. */
  void addBands(List<FileStatus> forecasts) throws IOException {
    for (Path place :
        forecasts.stream().map(file -> file.getPath().getParent()).distinct().toList()) {
      page.addBands(new Path(place, ReportPage.BANDS), conf);
    }
  }

  /** Takes what the first job left. Returns the rows of the files that it wrote. */
  Map<String, Long> collectMeters() throws IOException {
    if (shown != Dataset.READINGS) {
      return Map.of();
    }
    Span known = MeterIncidents.readings(conf, read.output());
    page.meters().describe(read.rules(), known, meterOptions(), request.settings());
    MeterSketches.read(conf, read.output(), page.meters());
    try (IncidentFiles files =
        new IncidentFiles(
            folder,
            request.format(),
            conf,
            new IncidentFiles.Owners(
                membership, fleet.master().users(), fleet.meters(), request.days()),
            known.end(),
            settings.alerts(read.rules()),
            alerts)) {
      MeterIncidents.write(conf, read.output(), membership, files);
      return files.rows();
    }
  }

  /** Then takes what the second job left, and the folder's rejected input. Returns the same. */
  Map<String, Long> collectGroups(Path parts) throws IOException {
    ResultsOutputFormat.EXCERPTS.read(
        conf,
        parts,
        entry -> {
          page.groups().add(entry.bytes());
          return true;
        });
    ResultsOutputFormat.DISTRICT_ALERTS.read(
        conf,
        parts,
        entry -> {
          alerts.add(MemberFiles.unpackGroup(entry), IncidentPacking.alert(entry));
          return true;
        });
    Map<String, Long> rows =
        shown == Dataset.READINGS ? alerts.write(folder, request.format(), conf) : Map.of();
    page.addRejections(folder.draft(ReportPage.NAME).getParent(), conf);
    page.fill();
    return rows;
  }

  private List<String> meterOptions() throws IOException {
    List<String> options = new ArrayList<>();
    addPaths("--readings", requireNonNull(request.inputs().get(Dataset.READINGS)), options);
    addPaths("--meters", request.master().meters().stream().toList(), options);
    addPaths("--holidays", request.master().holidays().stream().toList(), options);
    options.addAll(List.of("--zone", fleet.zone().getId()));
    return options;
  }

  private void addPaths(String option, List<String> paths, List<String> options)
      throws IOException {
    if (!paths.isEmpty()) {
      options.add(option);
    }
    for (String path : paths) {
      options.add(UserPaths.show(UserPaths.resolve(path, conf)));
    }
  }

  void write(List<String> warnings) throws IOException {
    page.write(folder, request.format(), warnings);
  }
}
